//! Russian, Ukrainian, Bulgarian, Polish and Czech.

use super::{Language, Words};

pub const RUSSIAN: Language = Language {
    name: "Russian",
    proposed: Words(
        "предложено, предложен, предложена, предложение, черновик, на рассмотрении, на обсуждении, \
        на согласовании, на ревью, в обсуждении, обсуждается, предлагается",
    ),
    accepted: Words(
        "принято, принят, принята, утверждено, утверждён, утверждена, одобрено, одобрен, одобрена, \
        согласовано, согласован, реализовано, реализован, реализована, внедрено, действует, \
        действующее, актуально, активно",
    ),
    rejected: Words("отклонено, отклонён, отклонена, отвергнуто, отвергнут, отозвано"),
    deprecated: Words(
        "устарело, устарел, устарела, устаревшее, устаревший, отменено, отменён, отменена, \
        неактуально, не актуально",
    ),
    superseded: Words("заменено, заменён, заменена, замещено, замещён, замещена, вытеснено, вытеснен"),
    by: Words("на, решением"),
    formerly: "ранее",
    supersedes: Words("заменяет, замещает"),
    amends: Words("дополняет, уточняет, частично заменяет, заменяет частично"),
    amended_by: Words("частично заменено, частично заменён, частично заменена, дополнено в, уточнено в"),
    depends_on: Words("зависит от"),
    related: Words("связано с, связан с, связанные adr, связанные решения"),
    status: Words("Статус, Статус решения, Текущий статус"),
    other_status: Words("Состояние"),
    date: Words("Дата, Дата решения, Дата принятия"),
    other_date: Words("Дата создания, Создано, Обновлено, Дата обновления"),
    people: Words(
        "Автор, Авторы, Участники, Ответственный, Ответственные, Принимающие решение, \
        Принявшие решение, Согласующие, Владелец",
    ),
    reason: Words("Причина"),
    header: Words("Метаданные, Теги, Версия, Содержание, Оглавление"),
    context: Words(
        "Контекст, Контекст и постановка проблемы, Контекст и постановка задачи, Контекст и проблема, \
        Проблема, Постановка задачи, Предпосылки, Мотивация",
    ),
    decision: Words("Решение, Решения, Принятое решение, Итоговое решение, Результат решения"),
    options: Words(
        "Рассмотренные варианты, Варианты, Рассматриваемые варианты, Альтернативы, \
        Рассмотренные альтернативы",
    ),
    rationale: Words("Обоснование"),
    consequences: Words("Последствия, Следствия"),
    confirmation: Words("Подтверждение, Проверка"),
    constraints: Words("Ограничения"),
    notes: Words("Примечания, Заметки"),
    amendment: Words(
        "Обновление, Дополнение, Дополнения, Поправка, Изменения, История, Примечание, Примечания, \
        Заметки, Уточнение",
    ),
    title_column: Words("Название, Заголовок, Решение, Тема"),
    id_column: Words("Номер, Файл, Ссылка"),
    nothing: Words("Нет, Отсутствует, Отсутствуют"),
    prompt: "Заполните этот раздел.",
    ..Language::BLANK
};

pub const UKRAINIAN: Language = Language {
    name: "Ukrainian",
    proposed: Words(
        "запропоновано, запропонований, запропонована, запропоноване, пропозиція, чернетка, \
        на розгляді, на обговоренні",
    ),
    accepted: Words(
        "прийнято, прийнятий, прийнята, прийняте, ухвалено, ухвалений, затверджено, затверджений, \
        схвалено, погоджено, реалізовано, впроваджено, чинне, чинний",
    ),
    rejected: Words("відхилено, відхилений, відхилена, відхилене, відкликано"),
    deprecated: Words("застаріло, застаріле, застарілий, застаріла, скасовано"),
    superseded: Words("замінено, замінений, замінена, замінене, заміщено"),
    by: Words("на, рішенням"),
    formerly: "раніше",
    supersedes: Words("замінює, заміняє, заміщує"),
    amends: Words("доповнює, уточнює, частково замінює"),
    amended_by: Words("частково замінено"),
    depends_on: Words("залежить від"),
    related: Words("пов'язано з, пов'язані рішення"),
    status: Words("Статус, Статус рішення"),
    other_status: Words("Стан"),
    date: Words("Дата, Дата рішення, Дата ухвалення"),
    other_date: Words("Дата створення, Створено, Оновлено"),
    people: Words("Автор, Автори, Учасники, Відповідальний, Відповідальні"),
    reason: Words("Причина"),
    header: Words("Метадані, Теги, Версія, Зміст"),
    context: Words("Контекст, Контекст і постановка проблеми, Контекст та проблема, Проблема, Передумови"),
    decision: Words("Рішення, Прийняте рішення, Ухвалене рішення"),
    options: Words("Розглянуті варіанти, Варіанти, Альтернативи, Розглянуті альтернативи"),
    rationale: Words("Обґрунтування"),
    consequences: Words("Наслідки"),
    confirmation: Words("Підтвердження"),
    constraints: Words("Обмеження"),
    notes: Words("Примітки, Нотатки"),
    amendment: Words("Оновлення, Доповнення, Поправка, Зміни, Історія, Примітка, Примітки"),
    title_column: Words("Назва, Заголовок, Рішення, Тема"),
    id_column: Words("Номер, Файл"),
    nothing: Words("Немає, Відсутні"),
    prompt: "Заповніть цей розділ.",
    ..Language::BLANK
};

pub const BULGARIAN: Language = Language {
    name: "Bulgarian",
    proposed: Words(
        "предложено, предложен, предложена, предложение, чернова, в обсъждане, за обсъждане, \
        в процес на преглед",
    ),
    accepted: Words("прието, приет, приета, одобрено, одобрен, одобрена, утвърдено, внедрено, реализирано, в сила"),
    rejected: Words("отхвърлено, отхвърлен, отхвърлена, оттеглено"),
    deprecated: Words("остаряло, остарял, остаряла, отменено, отменен, отпаднало"),
    superseded: Words("заменено, заменен, заменена, заместено, заместен, заместена"),
    by: Words("от, с"),
    formerly: "преди",
    supersedes: Words("заменя, замества"),
    amends: Words("допълва, изменя, частично заменя"),
    amended_by: Words("изменено от, допълнено от, частично заменено от"),
    depends_on: Words("зависи от"),
    related: Words("свързано с, свързани решения"),
    status: Words("Статус"),
    other_status: Words("Състояние"),
    date: Words("Дата, Дата на решението"),
    other_date: Words("Създадено, Обновено"),
    people: Words("Автор, Автори, Участници, Отговорник, Решаващи"),
    reason: Words("Причина"),
    header: Words("Метаданни, Етикети, Версия, Съдържание"),
    context: Words("Контекст, Контекст и проблем, Проблем, Предистория"),
    decision: Words("Решение, Решения, Взето решение"),
    options: Words("Разгледани варианти, Варианти, Алтернативи, Разгледани алтернативи"),
    rationale: Words("Обосновка, Мотиви"),
    consequences: Words("Последствия, Последици"),
    confirmation: Words("Потвърждение"),
    constraints: Words("Ограничения"),
    notes: Words("Бележки"),
    amendment: Words("Актуализация, Допълнение, Изменение, Промени, История, Бележка, Бележки"),
    title_column: Words("Заглавие, Решение, Име, Тема"),
    id_column: Words("Номер, Файл"),
    nothing: Words("Няма"),
    prompt: "Попълнете този раздел.",
    ..Language::BLANK
};

pub const POLISH: Language = Language {
    name: "Polish",
    proposed: Words(
        "proponowany, proponowana, proponowane, zaproponowany, zaproponowana, zaproponowane, \
        zaproponowano, propozycja, szkic, wersja robocza, w przeglądzie, do akceptacji",
    ),
    accepted: Words(
        "zaakceptowany, zaakceptowana, zaakceptowane, zaakceptowano, przyjęty, przyjęta, przyjęte, \
        przyjęto, zatwierdzony, zatwierdzona, zatwierdzone, zatwierdzono, wdrożony, wdrożona, \
        wdrożone, obowiązuje, aktywny, aktywna",
    ),
    rejected: Words("odrzucony, odrzucona, odrzucone, odrzucono"),
    deprecated: Words(
        "przestarzały, przestarzała, przestarzałe, wycofany, wycofana, wycofane, nieaktualny, \
        nieaktualna, nieaktualne",
    ),
    superseded: Words("zastąpiony, zastąpiona, zastąpione, zastąpiono"),
    by: Words("przez"),
    formerly: "wcześniej",
    supersedes: Words("zastępuje"),
    amends: Words("uzupełnia, częściowo zastępuje"),
    amended_by: Words("zmieniony przez, zmieniona przez, częściowo zastąpiony przez, częściowo zastąpiona przez"),
    depends_on: Words("zależy od"),
    related: Words("powiązane, powiązany z, powiązane decyzje"),
    status: Words("Status, Status decyzji"),
    other_status: Words("Stan"),
    date: Words("Data decyzji"),
    other_date: Words("Data, Data utworzenia, Utworzono, Zaktualizowano"),
    people: Words("Decydenci, Autor, Autorzy, Uczestnicy, Właściciel"),
    reason: Words("Powód"),
    header: Words("Metadane, Tagi, Wersja, Spis treści"),
    context: Words("Kontekst, Kontekst i opis problemu, Kontekst i problem, Tło, Opis problemu"),
    decision: Words("Decyzja, Decyzje, Podjęta decyzja, Wynik decyzji, Rozwiązanie"),
    options: Words("Rozważane opcje, Opcje, Alternatywy, Rozważane alternatywy"),
    rationale: Words("Uzasadnienie"),
    consequences: Words("Konsekwencje, Skutki"),
    confirmation: Words("Potwierdzenie"),
    constraints: Words("Ograniczenia"),
    notes: Words("Uwagi, Notatki"),
    amendment: Words("Aktualizacja, Uzupełnienie, Poprawka, Zmiany, Historia, Uwagi, Notatki"),
    title_column: Words("Tytuł, Decyzja, Nazwa, Temat"),
    id_column: Words("Numer, Plik"),
    nothing: Words("Brak, Nie dotyczy"),
    prompt: "Uzupełnij tę sekcję.",
    ..Language::BLANK
};

pub const CZECH: Language = Language {
    name: "Czech",
    proposed: Words("navrženo, navržený, navržená, navržené, navrhováno, návrh, koncept, k diskusi, v řešení"),
    accepted: Words(
        "přijato, přijatý, přijatá, přijaté, schváleno, schválený, schválená, schválené, akceptováno, \
        rozhodnuto, implementováno, platné, platí",
    ),
    rejected: Words("zamítnuto, zamítnutý, zamítnutá, zamítnuté, odmítnuto, staženo"),
    deprecated: Words("zastaralé, zastaralý, zastaralá, zrušeno, neplatné"),
    superseded: Words("nahrazeno, nahrazen, nahrazena, nahrazený, nahrazená, nahrazené, překonáno"),
    by: Words("rozhodnutím"),
    formerly: "dříve",
    supersedes: Words("nahrazuje"),
    amends: Words("doplňuje, upravuje, částečně nahrazuje"),
    amended_by: Words("částečně nahrazeno"),
    depends_on: Words("závisí na"),
    related: Words("souvisí s, související, související rozhodnutí"),
    status: Words("Stav, Stav rozhodnutí"),
    date: Words("Datum, Datum rozhodnutí"),
    other_date: Words("Vytvořeno, Aktualizováno"),
    people: Words("Autor, Autoři, Rozhodli, Rozhodující, Účastníci"),
    reason: Words("Důvod"),
    header: Words("Štítky, Verze, Obsah"),
    context: Words("Kontext, Kontext a popis problému, Kontext a problém, Pozadí, Problém"),
    decision: Words("Rozhodnutí, Výsledek rozhodnutí, Řešení"),
    options: Words("Zvažované možnosti, Možnosti, Alternativy, Zvažované alternativy, Zvažované varianty"),
    rationale: Words("Zdůvodnění, Odůvodnění"),
    consequences: Words("Důsledky, Následky, Dopady"),
    confirmation: Words("Potvrzení"),
    constraints: Words("Omezení"),
    notes: Words("Poznámky"),
    amendment: Words("Aktualizace, Dodatek, Doplnění, Změny, Historie, Poznámka, Poznámky"),
    title_column: Words("Název, Rozhodnutí, Téma"),
    id_column: Words("Číslo, Soubor"),
    nothing: Words("Žádné, Žádný, Není"),
    prompt: "Doplňte tuto část.",
    ..Language::BLANK
};
