//! Turkish.

use super::{Language, Words};

pub const TURKISH: Language = Language {
    name: "Turkish",
    proposed: Words(
        "önerildi, önerilen, öneri, taslak, teklif edildi, incelemede, beklemede, onay bekliyor, \
        kabul bekliyor",
    ),
    accepted: Words(
        "kabul edildi, kabul edilmiş, kabul edilen, kabul, onaylandı, onaylı, uygulandı, yürürlükte, \
        karar verildi, aktif",
    ),
    rejected: Words("reddedildi, reddedilen, red edildi, kabul edilmedi, geri çekildi"),
    deprecated: Words("kullanımdan kaldırıldı, kullanım dışı, eskidi, yürürlükten kaldırıldı, iptal edildi"),
    superseded: Words("değiştirildi, yerini aldı, geçersiz kılındı, yerine geçildi"),
    around: Words(
        "{} ile değiştirildi, {} tarafından değiştirildi, {} tarafından geçersiz kılındı, \
        {} ile geçersiz kılındı",
    ),
    formerly: "önceden",
    supersedes: Words("yerini aldığı, yerine geçtiği"),
    superseded_by: Words("yerini alan, yerine geçen"),
    depends_on: Words("bağımlı olduğu"),
    related: Words("ilgili, ilgili kararlar"),
    status: Words("Durum, Durumu, Karar durumu, Statü"),
    date: Words("Tarih, Karar tarihi"),
    other_date: Words("Oluşturulma tarihi, Son güncelleme"),
    people: Words("Karar vericiler, Karar verenler, Yazar, Yazarlar, Katılımcılar, Sorumlu"),
    reason: Words("Neden"),
    header: Words("Etiketler, Sürüm, İçindekiler"),
    context: Words("Bağlam, Bağlam ve problem, Bağlam ve sorun, Bağlam ve problem tanımı, Arka plan, Sorun"),
    decision: Words("Karar, Kararlar, Alınan karar, Karar sonucu, Çözüm"),
    options: Words("Değerlendirilen seçenekler, Seçenekler, Alternatifler, Değerlendirilen alternatifler"),
    rationale: Words("Gerekçe"),
    consequences: Words("Sonuçlar, Sonuçları, Etkiler"),
    confirmation: Words("Doğrulama"),
    constraints: Words("Kısıtlar, Kısıtlamalar"),
    notes: Words("Notlar"),
    amendment: Words("Güncelleme, Değişiklik, Değişiklikler, Geçmiş, Notlar, Düzeltme"),
    title_column: Words("Başlık, Karar, Konu"),
    id_column: Words("Numara, Dosya"),
    nothing: Words("Yok"),
    prompt: "Bu bölümü doldurun.",
    in_part: Words("kısmen"),
    has_dotless_i: true,
    ..Language::BLANK
};
