//! Turkish.

use super::{Language, WordList};

pub const TURKISH: Language = Language {
    name: "Turkish",
    proposed: WordList(
        "önerildi, önerilen, öneri, taslak, teklif edildi, incelemede, beklemede, onay bekliyor, \
        kabul bekliyor",
    ),
    accepted: WordList(
        "kabul edildi, kabul edilmiş, kabul edilen, kabul, onaylandı, onaylı, uygulandı, yürürlükte, \
        karar verildi, aktif",
    ),
    rejected: WordList("reddedildi, reddedilen, red edildi, kabul edilmedi, geri çekildi"),
    deprecated: WordList("kullanımdan kaldırıldı, kullanım dışı, eskidi, yürürlükten kaldırıldı, iptal edildi"),
    superseded: WordList("değiştirildi, yerini aldı, geçersiz kılındı, yerine geçildi"),
    around: WordList(
        "{} ile değiştirildi, {} tarafından değiştirildi, {} tarafından geçersiz kılındı, \
        {} ile geçersiz kılındı",
    ),
    formerly: "önceden",
    supersedes: WordList("yerini aldığı, yerine geçtiği"),
    superseded_by: WordList("yerini alan, yerine geçen"),
    depends_on: WordList("bağımlı olduğu"),
    related: WordList("ilgili, ilgili kararlar"),
    status: WordList("Durum, Durumu, Karar durumu, Statü"),
    date: WordList("Tarih, Karar tarihi"),
    other_date: WordList("Oluşturulma tarihi, Son güncelleme"),
    people: WordList("Karar vericiler, Karar verenler, Yazar, Yazarlar, Katılımcılar, Sorumlu"),
    reason: WordList("Neden"),
    header: WordList("Etiketler, Sürüm, İçindekiler"),
    context: WordList("Bağlam, Bağlam ve problem, Bağlam ve sorun, Bağlam ve problem tanımı, Arka plan, Sorun"),
    decision: WordList("Karar, Kararlar, Alınan karar, Karar sonucu, Çözüm"),
    options: WordList("Değerlendirilen seçenekler, Seçenekler, Alternatifler, Değerlendirilen alternatifler"),
    rationale: WordList("Gerekçe"),
    consequences: WordList("Sonuçlar, Sonuçları, Etkiler"),
    confirmation: WordList("Doğrulama"),
    constraints: WordList("Kısıtlar, Kısıtlamalar"),
    notes: WordList("Notlar"),
    amendment: WordList("Güncelleme, Değişiklik, Değişiklikler, Düzeltme"),
    history: WordList("Geçmiş, Notlar"),
    title_column: WordList("Başlık, Karar, Konu"),
    id_column: WordList("Numara, Dosya"),
    nothing: WordList("Yok"),
    prompt: "Bu bölümü doldurun.",
    in_part: WordList("kısmen"),
    has_dotless_i: true,
    ..Language::BLANK
};
