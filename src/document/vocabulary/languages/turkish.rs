//! Turkish.

use super::{Language, WordList, language};

pub const TURKISH: Language = Language { has_dotless_i: true, ..WORDS };

const WORDS: Language = language! {
    name: "Turkish",
    formerly: "önceden",
    prompt: "Bu bölümü doldurun.",
    proposed: "önerildi, önerilen, öneri, taslak, teklif edildi, incelemede, beklemede, onay bekliyor, kabul bekliyor",
    accepted: "kabul edildi, kabul edilmiş, kabul edilen, kabul, onaylandı, onaylı, uygulandı, yürürlükte, \
        karar verildi, aktif",
    rejected: "reddedildi, reddedilen, red edildi, kabul edilmedi, geri çekildi",
    deprecated: "kullanımdan kaldırıldı, kullanım dışı, eskidi, yürürlükten kaldırıldı, iptal edildi",
    superseded: "değiştirildi, yerini aldı, geçersiz kılındı, yerine geçildi",
    around: "{} ile değiştirildi, {} tarafından değiştirildi, {} tarafından geçersiz kılındı, {} ile geçersiz kılındı",
    supersedes: "yerini aldığı, yerine geçtiği",
    superseded_by: "yerini alan, yerine geçen",
    depends_on: "bağımlı olduğu",
    related: "ilgili, ilgili kararlar",
    status: "Durum, Durumu, Karar durumu, Statü",
    date: "Tarih, Karar tarihi",
    other_date: "Oluşturulma tarihi, Son güncelleme",
    people: "Karar vericiler, Karar verenler, Yazar, Yazarlar, Katılımcılar, Sorumlu",
    reason: "Neden",
    header: "Etiketler, Sürüm, İçindekiler",
    context: "Bağlam, Bağlam ve problem, Bağlam ve sorun, Bağlam ve problem tanımı, Arka plan, Sorun",
    decision: "Karar, Kararlar, Alınan karar, Karar sonucu, Çözüm",
    options: "Değerlendirilen seçenekler, Seçenekler, Alternatifler, Değerlendirilen alternatifler",
    rationale: "Gerekçe",
    consequences: "Sonuçlar, Sonuçları, Etkiler",
    confirmation: "Doğrulama",
    constraints: "Kısıtlar, Kısıtlamalar",
    notes: "Notlar",
    amendment: "Güncelleme, Değişiklik, Değişiklikler, Düzeltme",
    history: "Geçmiş, Notlar",
    title_column: "Başlık, Karar, Konu",
    id_column: "Numara, Dosya",
    nothing: "Yok",
    in_part: "kısmen",
};
