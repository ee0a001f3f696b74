//! Russian, Ukrainian, Bulgarian, Polish and Czech.

use super::{Language, WordList};

pub const RUSSIAN: Language = Language {
    name: "Russian",
    proposed: WordList(
        "предложено, предложен, предложена, предложение, черновик, на рассмотрении, на обсуждении, \
        на согласовании, на ревью, в обсуждении, обсуждается, предлагается",
    ),
    accepted: WordList(
        "принято, принят, принята, утверждено, утверждён, утверждена, одобрено, одобрен, одобрена, \
        согласовано, согласован, реализовано, реализован, реализована, внедрено, действует, \
        действующее, актуально, активно",
    ),
    rejected: WordList("отклонено, отклонён, отклонена, отвергнуто, отвергнут, отозвано"),
    deprecated: WordList(
        "устарело, устарел, устарела, устаревшее, устаревший, отменено, отменён, отменена, \
        неактуально, не актуально",
    ),
    superseded: WordList("заменено, заменён, заменена, замещено, замещён, замещена, вытеснено, вытеснен"),
    by: WordList("на, решением"),
    formerly: "ранее",
    supersedes: WordList("заменяет, замещает"),
    amends: WordList("дополняет, уточняет, частично заменяет, заменяет частично"),
    amended_by: WordList("частично заменено, частично заменён, частично заменена, дополнено в, уточнено в"),
    depends_on: WordList("зависит от"),
    related: WordList("связано с, связан с, связанные adr, связанные решения"),
    status: WordList("Статус, Статус решения, Текущий статус"),
    other_status: WordList("Состояние"),
    date: WordList("Дата, Дата решения, Дата принятия"),
    other_date: WordList("Дата создания, Создано, Обновлено, Дата обновления"),
    people: WordList(
        "Автор, Авторы, Участники, Ответственный, Ответственные, Принимающие решение, \
        Принявшие решение, Согласующие, Владелец",
    ),
    reason: WordList("Причина"),
    header: WordList("Метаданные, Теги, Версия, Содержание, Оглавление"),
    context: WordList(
        "Контекст, Контекст и постановка проблемы, Контекст и постановка задачи, Контекст и проблема, \
        Проблема, Постановка задачи, Предпосылки, Мотивация",
    ),
    decision: WordList("Решение, Решения, Принятое решение, Итоговое решение, Результат решения"),
    options: WordList(
        "Рассмотренные варианты, Варианты, Рассматриваемые варианты, Альтернативы, \
        Рассмотренные альтернативы",
    ),
    rationale: WordList("Обоснование"),
    consequences: WordList("Последствия, Следствия"),
    confirmation: WordList("Подтверждение, Проверка"),
    constraints: WordList("Ограничения"),
    notes: WordList("Примечания, Заметки"),
    amendment: WordList("Обновление, Дополнение, Дополнения, Поправка, Изменения, Уточнение"),
    history: WordList("История, Заметки, Примечание, Примечания"),
    title_column: WordList("Название, Заголовок, Решение, Тема"),
    id_column: WordList("Номер, Файл, Ссылка"),
    nothing: WordList("Нет, Отсутствует, Отсутствуют"),
    prompt: "Заполните этот раздел.",
    ..Language::BLANK
};

pub const UKRAINIAN: Language = Language {
    name: "Ukrainian",
    proposed: WordList(
        "запропоновано, запропонований, запропонована, запропоноване, пропозиція, чернетка, \
        на розгляді, на обговоренні",
    ),
    accepted: WordList(
        "прийнято, прийнятий, прийнята, прийняте, ухвалено, ухвалений, затверджено, затверджений, \
        схвалено, погоджено, реалізовано, впроваджено, чинне, чинний",
    ),
    rejected: WordList("відхилено, відхилений, відхилена, відхилене, відкликано"),
    deprecated: WordList("застаріло, застаріле, застарілий, застаріла, скасовано"),
    superseded: WordList("замінено, замінений, замінена, замінене, заміщено"),
    by: WordList("на, рішенням"),
    formerly: "раніше",
    supersedes: WordList("замінює, заміняє, заміщує"),
    amends: WordList("доповнює, уточнює, частково замінює"),
    amended_by: WordList("частково замінено"),
    depends_on: WordList("залежить від"),
    related: WordList("пов'язано з, пов'язані рішення"),
    status: WordList("Статус, Статус рішення"),
    other_status: WordList("Стан"),
    date: WordList("Дата, Дата рішення, Дата ухвалення"),
    other_date: WordList("Дата створення, Створено, Оновлено"),
    people: WordList("Автор, Автори, Учасники, Відповідальний, Відповідальні"),
    reason: WordList("Причина"),
    header: WordList("Метадані, Теги, Версія, Зміст"),
    context: WordList("Контекст, Контекст і постановка проблеми, Контекст та проблема, Проблема, Передумови"),
    decision: WordList("Рішення, Прийняте рішення, Ухвалене рішення"),
    options: WordList("Розглянуті варіанти, Варіанти, Альтернативи, Розглянуті альтернативи"),
    rationale: WordList("Обґрунтування"),
    consequences: WordList("Наслідки"),
    confirmation: WordList("Підтвердження"),
    constraints: WordList("Обмеження"),
    notes: WordList("Примітки, Нотатки"),
    amendment: WordList("Оновлення, Доповнення, Поправка, Зміни"),
    history: WordList("Історія, Примітка, Примітки"),
    title_column: WordList("Назва, Заголовок, Рішення, Тема"),
    id_column: WordList("Номер, Файл"),
    nothing: WordList("Немає, Відсутні"),
    prompt: "Заповніть цей розділ.",
    ..Language::BLANK
};

pub const BULGARIAN: Language = Language {
    name: "Bulgarian",
    proposed: WordList(
        "предложено, предложен, предложена, предложение, чернова, в обсъждане, за обсъждане, \
        в процес на преглед",
    ),
    accepted: WordList("прието, приет, приета, одобрено, одобрен, одобрена, утвърдено, внедрено, реализирано, в сила"),
    rejected: WordList("отхвърлено, отхвърлен, отхвърлена, оттеглено"),
    deprecated: WordList("остаряло, остарял, остаряла, отменено, отменен, отпаднало"),
    superseded: WordList("заменено, заменен, заменена, заместено, заместен, заместена"),
    by: WordList("от, с"),
    formerly: "преди",
    supersedes: WordList("заменя, замества"),
    amends: WordList("допълва, изменя, частично заменя"),
    amended_by: WordList("изменено от, допълнено от, частично заменено от"),
    depends_on: WordList("зависи от"),
    related: WordList("свързано с, свързани решения"),
    status: WordList("Статус"),
    other_status: WordList("Състояние"),
    date: WordList("Дата, Дата на решението"),
    other_date: WordList("Създадено, Обновено"),
    people: WordList("Автор, Автори, Участници, Отговорник, Решаващи"),
    reason: WordList("Причина"),
    header: WordList("Метаданни, Етикети, Версия, Съдържание"),
    context: WordList("Контекст, Контекст и проблем, Проблем, Предистория"),
    decision: WordList("Решение, Решения, Взето решение"),
    options: WordList("Разгледани варианти, Варианти, Алтернативи, Разгледани алтернативи"),
    rationale: WordList("Обосновка, Мотиви"),
    consequences: WordList("Последствия, Последици"),
    confirmation: WordList("Потвърждение"),
    constraints: WordList("Ограничения"),
    notes: WordList("Бележки"),
    amendment: WordList("Актуализация, Допълнение, Изменение, Промени"),
    history: WordList("История, Бележка, Бележки"),
    title_column: WordList("Заглавие, Решение, Име, Тема"),
    id_column: WordList("Номер, Файл"),
    nothing: WordList("Няма"),
    prompt: "Попълнете този раздел.",
    ..Language::BLANK
};

pub const POLISH: Language = Language {
    name: "Polish",
    proposed: WordList(
        "proponowany, proponowana, proponowane, zaproponowany, zaproponowana, zaproponowane, \
        zaproponowano, propozycja, szkic, wersja robocza, w przeglądzie, do akceptacji",
    ),
    accepted: WordList(
        "zaakceptowany, zaakceptowana, zaakceptowane, zaakceptowano, przyjęty, przyjęta, przyjęte, \
        przyjęto, zatwierdzony, zatwierdzona, zatwierdzone, zatwierdzono, wdrożony, wdrożona, \
        wdrożone, obowiązuje, aktywny, aktywna",
    ),
    rejected: WordList("odrzucony, odrzucona, odrzucone, odrzucono"),
    deprecated: WordList(
        "przestarzały, przestarzała, przestarzałe, wycofany, wycofana, wycofane, nieaktualny, \
        nieaktualna, nieaktualne",
    ),
    superseded: WordList("zastąpiony, zastąpiona, zastąpione, zastąpiono"),
    by: WordList("przez"),
    formerly: "wcześniej",
    supersedes: WordList("zastępuje"),
    amends: WordList("uzupełnia, częściowo zastępuje"),
    amended_by: WordList("zmieniony przez, zmieniona przez, częściowo zastąpiony przez, częściowo zastąpiona przez"),
    depends_on: WordList("zależy od"),
    related: WordList("powiązane, powiązany z, powiązane decyzje"),
    status: WordList("Status, Status decyzji"),
    other_status: WordList("Stan"),
    date: WordList("Data decyzji"),
    other_date: WordList("Data, Data utworzenia, Utworzono, Zaktualizowano"),
    people: WordList("Decydenci, Autor, Autorzy, Uczestnicy, Właściciel"),
    reason: WordList("Powód"),
    header: WordList("Metadane, Tagi, Wersja, Spis treści"),
    context: WordList("Kontekst, Kontekst i opis problemu, Kontekst i problem, Tło, Opis problemu"),
    decision: WordList("Decyzja, Decyzje, Podjęta decyzja, Wynik decyzji, Rozwiązanie"),
    options: WordList("Rozważane opcje, Opcje, Alternatywy, Rozważane alternatywy"),
    rationale: WordList("Uzasadnienie"),
    consequences: WordList("Konsekwencje, Skutki"),
    confirmation: WordList("Potwierdzenie"),
    constraints: WordList("Ograniczenia"),
    notes: WordList("Uwagi, Notatki"),
    amendment: WordList("Aktualizacja, Uzupełnienie, Poprawka, Zmiany"),
    history: WordList("Historia, Uwagi, Notatki"),
    title_column: WordList("Tytuł, Decyzja, Nazwa, Temat"),
    id_column: WordList("Numer, Plik"),
    nothing: WordList("Brak, Nie dotyczy"),
    prompt: "Uzupełnij tę sekcję.",
    ..Language::BLANK
};

pub const CZECH: Language = Language {
    name: "Czech",
    proposed: WordList("navrženo, navržený, navržená, navržené, navrhováno, návrh, koncept, k diskusi, v řešení"),
    accepted: WordList(
        "přijato, přijatý, přijatá, přijaté, schváleno, schválený, schválená, schválené, akceptováno, \
        rozhodnuto, implementováno, platné, platí",
    ),
    rejected: WordList("zamítnuto, zamítnutý, zamítnutá, zamítnuté, odmítnuto, staženo"),
    deprecated: WordList("zastaralé, zastaralý, zastaralá, zrušeno, neplatné"),
    superseded: WordList("nahrazeno, nahrazen, nahrazena, nahrazený, nahrazená, nahrazené, překonáno"),
    by: WordList("rozhodnutím"),
    formerly: "dříve",
    supersedes: WordList("nahrazuje"),
    amends: WordList("doplňuje, upravuje, částečně nahrazuje"),
    amended_by: WordList("částečně nahrazeno"),
    depends_on: WordList("závisí na"),
    related: WordList("souvisí s, související, související rozhodnutí"),
    status: WordList("Stav, Stav rozhodnutí"),
    date: WordList("Datum, Datum rozhodnutí"),
    other_date: WordList("Vytvořeno, Aktualizováno"),
    people: WordList("Autor, Autoři, Rozhodli, Rozhodující, Účastníci"),
    reason: WordList("Důvod"),
    header: WordList("Štítky, Verze, Obsah"),
    context: WordList("Kontext, Kontext a popis problému, Kontext a problém, Pozadí, Problém"),
    decision: WordList("Rozhodnutí, Výsledek rozhodnutí, Řešení"),
    options: WordList("Zvažované možnosti, Možnosti, Alternativy, Zvažované alternativy, Zvažované varianty"),
    rationale: WordList("Zdůvodnění, Odůvodnění"),
    consequences: WordList("Důsledky, Následky, Dopady"),
    confirmation: WordList("Potvrzení"),
    constraints: WordList("Omezení"),
    notes: WordList("Poznámky"),
    amendment: WordList("Aktualizace, Dodatek, Doplnění, Změny"),
    history: WordList("Historie, Poznámka, Poznámky"),
    title_column: WordList("Název, Rozhodnutí, Téma"),
    id_column: WordList("Číslo, Soubor"),
    nothing: WordList("Žádné, Žádný, Není"),
    prompt: "Doplňte tuto část.",
    ..Language::BLANK
};
