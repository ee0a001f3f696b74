//! Chinese, Japanese and Korean.

use super::{Language, WordList};

pub const SIMPLIFIED_CHINESE: Language = Language {
    name: "Simplified Chinese",
    proposed: WordList(
        "提议, 已提议, 提议中, 提案, 草案, 草稿, 待定, 待审核, 待评审, 待批准, 评审中, \
        审核中, 讨论中, 拟议, 已提出, 建议",
    ),
    accepted: WordList(
        "已接受, 已采纳, 已批准, 已通过, 已采用, 已决定, 已确认, 已实施, 已实现, 已生效, \
        已被接受, 已被采纳, 接受, 采纳, 批准, 通过, 采用, 生效",
    ),
    rejected: WordList(
        "已拒绝, 已否决, 已驳回, 已撤回, 已被拒绝, 被拒绝, 拒绝, 否决, 驳回, 不采纳, \
        不采用, 未采纳",
    ),
    deprecated: WordList("已弃用, 已废弃, 已废止, 已过时, 已作废, 弃用, 废弃, 废止, 过时"),
    superseded: WordList("已取代, 已被取代, 被取代, 已替代, 已被替代, 被替代, 已替换, 已被替换"),
    around: WordList(
        "已被 {} 取代, 已被 {} 替代, 已被 {} 替换, 被 {} 取代, 被 {} 替代, \
        已由 {} 取代, 已由 {} 替代, 由 {} 取代, 由 {} 替代, 已由 {} 撤销, 已被 {} 撤销",
    ),
    formerly: "之前为",
    supersedes: WordList("取代, 替代, 取代了, 替代了"),
    superseded_by: WordList("取代者, 替代者"),
    amends: WordList("修订了, 部分取代, 部分替代"),
    depends_on: WordList("依赖于"),
    related: WordList("相关, 相关决策, 相关 adr, 关联"),
    status: WordList("状态, 决策状态, 当前状态"),
    date: WordList("日期, 决策日期, 决定日期"),
    other_date: WordList("创建日期, 创建时间, 更新日期, 更新时间, 最后更新, 时间"),
    people: WordList("决策者, 决策人, 作者, 参与者, 参与人, 负责人, 评审人"),
    reason: WordList("原因"),
    header: WordList("元数据, 元信息, 基本信息, 标签, 版本, 目录"),
    context: WordList(
        "背景, 上下文, 背景与问题, 背景和问题, 背景与问题陈述, 上下文和问题陈述, 问题, \
        问题陈述, 动机",
    ),
    decision: WordList("决策, 决定, 决策结果, 决策内容, 解决方案"),
    options: WordList("备选方案, 考虑的方案, 候选方案, 可选方案, 替代方案, 考虑过的方案, 选项"),
    rationale: WordList("理由, 决策理由, 决策依据"),
    consequences: WordList("后果, 影响, 结果"),
    confirmation: WordList("确认, 验证"),
    constraints: WordList("约束, 约束条件"),
    notes: WordList("备注"),
    amendment: WordList("更新, 修订, 补充, 补充说明, 勘误"),
    history: WordList("修订记录, 修订历史, 变更记录, 变更历史, 更新记录, 备注"),
    title_column: WordList("标题, 决策, 名称, 主题"),
    id_column: WordList("编号, 序号, 文件, 链接"),
    nothing: WordList("无, 暂无, 没有"),
    prompt: "请填写本节内容。",
    in_part: WordList("部分"),
    denials: WordList("前, 中, 不了, 失败, 与否"),
    ..Language::BLANK
};

pub const TRADITIONAL_CHINESE: Language = Language {
    name: "Traditional Chinese",
    proposed: WordList(
        "提議, 已提議, 提議中, 提案, 草案, 草稿, 待定, 待審核, 審核中, 審查中, 討論中, \
        建議",
    ),
    accepted: WordList(
        "已接受, 已採納, 已批准, 已核准, 已通過, 已採用, 已決定, 已確認, 已實施, 已實作, \
        已生效, 接受, 採納, 核准, 通過",
    ),
    rejected: WordList("已拒絕, 已否決, 已駁回, 已撤回, 被拒絕, 拒絕, 否決, 駁回, 不採納, 不採用, 未採納"),
    deprecated: WordList("已棄用, 已廢棄, 已廢止, 已過時, 已作廢, 棄用, 廢棄, 廢止, 過時"),
    superseded: WordList("已取代, 已被取代, 被取代, 已替代, 已被替代, 已替換"),
    around: WordList("已被 {} 取代, 已被 {} 替換"),
    formerly: "之前為",
    supersedes: WordList("取代, 替代"),
    superseded_by: WordList("取代者"),
    amends: WordList("修訂了, 部分取代"),
    depends_on: WordList("依賴於"),
    related: WordList("相關, 相關決策, 相關 adr, 關聯"),
    status: WordList("狀態, 決策狀態, 目前狀態"),
    date: WordList("日期, 決策日期"),
    other_date: WordList("建立日期, 更新日期, 最後更新, 時間"),
    people: WordList("決策者, 決策人, 作者, 參與者, 負責人"),
    reason: WordList("原因"),
    header: WordList("基本資訊, 標籤, 版本, 目錄"),
    context: WordList("背景, 脈絡, 情境, 上下文, 背景與問題, 背景與問題陳述, 問題, 問題陳述, 動機"),
    decision: WordList("決策, 決定, 決策結果, 決策內容, 解決方案"),
    options: WordList("備選方案, 考慮的方案, 候選方案, 替代方案, 選項"),
    rationale: WordList("理由, 決策理由"),
    consequences: WordList("後果, 影響, 結果"),
    confirmation: WordList("確認, 驗證"),
    constraints: WordList("限制, 限制條件"),
    notes: WordList("備註"),
    amendment: WordList("更新, 修訂, 補充, 勘誤"),
    history: WordList("修訂紀錄, 變更紀錄, 變更歷史, 備註"),
    title_column: WordList("標題, 決策, 名稱, 主題"),
    id_column: WordList("編號, 序號, 檔案, 連結"),
    nothing: WordList("無, 暫無, 沒有"),
    prompt: "請填寫本節內容。",
    in_part: WordList("部分"),
    denials: WordList("失敗, 與否"),
    ..Language::BLANK
};

pub const JAPANESE: Language = Language {
    name: "Japanese",
    proposed: WordList(
        "提案中, 提案, 提案済み, 提案済, 下書き, 草案, ドラフト, 検討中, レビュー中, \
        議論中, 審議中, 承認待ち, 保留, 未承認, 未決定",
    ),
    accepted: WordList(
        "承認済み, 承認済, 承認, 採用, 採用済み, 採用済, 採択, 採択済み, 受理, 受理済み, \
        決定, 決定済み, 確定, 合意, 合意済み, 実装済み, 受け入れ済み, 受諾, 有効",
    ),
    rejected: WordList(
        "却下, 却下済み, 不採用, 不採択, 不承認, 棄却, 否決, 拒否, 見送り, 採用見送り, \
        取り下げ",
    ),
    deprecated: WordList("非推奨, 廃止, 廃止済み, 廃止済, 廃棄, 失効"),
    superseded: WordList("置き換え済み, 置き換え, 置換済み, 置換済, 置換, 置き換えられた, 差し替え済み"),
    around: WordList(
        "{} により置き換え, {} により置き換え済み, {} により置換, {} により置換済み, \
        {} によって置き換え, {} によって置換, {} に置き換え, {} に置き換え済み, \
        {} で置き換え, {} で置換, {} に置換",
    ),
    formerly: "以前は",
    supersedes: WordList("置き換え対象, 置換対象, 置き換え元, 置換元"),
    superseded_by: WordList("置き換え先, 置換先, 後継, 後継 adr"),
    depends_on: WordList("依存先"),
    related: WordList("関連, 関連 adr, 関連する adr, 関連する決定"),
    status: WordList("ステータス, 状態"),
    other_status: WordList("状況"),
    date: WordList("日付, 決定日, 日時"),
    other_date: WordList("作成日, 承認日, 更新日, 最終更新日, 最終更新, 提案日"),
    people: WordList("決定者, 意思決定者, 作成者, 著者, 提案者, 承認者, 関係者, 参加者, 担当者"),
    reason: WordList("理由"),
    header: WordList("メタデータ, メタ情報, タグ, バージョン, 目次"),
    context: WordList(
        "コンテキスト, コンテクスト, 背景, 文脈, 背景と課題, 背景と問題, コンテキストと問題, \
        課題, 経緯",
    ),
    decision: WordList("決定, 決定事項, 決定内容, 意思決定, 決定結果, 結論, 解決策"),
    options: WordList("検討した選択肢, 選択肢, 代替案, 検討した代替案, 検討した案"),
    rationale: WordList("根拠, 理由, 決定理由"),
    consequences: WordList("結果, 影響, 帰結, 結果と影響"),
    confirmation: WordList("確認, 検証, コンプライアンス"),
    constraints: WordList("制約, 制約条件"),
    notes: WordList("備考, メモ"),
    amendment: WordList("追記, 更新, 補足, 改訂, 訂正"),
    history: WordList("更新履歴, 変更履歴, 改訂履歴, 備考"),
    title_column: WordList("タイトル, 題名, 件名, 名前"),
    id_column: WordList("番号, ファイル, リンク"),
    nothing: WordList("なし, 無し, 特になし, 該当なし"),
    prompt: "この節を記入してください。",
    in_part: WordList("一部"),
    denials: WordList("ない, なかった, ません, せず, れず, 予定, 依頼, 不可, 保留, 候補"),
    ..Language::BLANK
};

pub const KOREAN: Language = Language {
    name: "Korean",
    proposed: WordList(
        "제안됨, 제안, 제안 중, 제안중, 초안, 검토 중, 검토중, 논의 중, 논의중, 보류, \
        대기, 승인 대기, 승인대기",
    ),
    accepted: WordList(
        "승인됨, 승인, 채택됨, 채택, 수락됨, 수락, 수용됨, 수용, 확정됨, 확정, 결정됨, \
        결정, 적용됨, 구현됨",
    ),
    rejected: WordList("거부됨, 거부, 거절됨, 거절, 기각됨, 기각, 반려됨, 반려, 철회됨, 미채택, 불채택"),
    deprecated: WordList("폐기됨, 폐기, 폐지됨, 폐지, 사용 중단, 사용 중단됨, 지원 중단"),
    superseded: WordList("대체됨, 대체, 교체됨"),
    around: WordList("{} 에 의해 대체됨, {} 에 의해 대체, {} 로 대체됨, {} 로 대체"),
    formerly: "이전에는",
    supersedes: WordList("대체 대상, 대체함"),
    superseded_by: WordList("후속 adr, 후속 결정"),
    depends_on: WordList("의존 대상"),
    related: WordList("관련, 관련 adr, 관련 결정"),
    status: WordList("상태, 결정 상태"),
    date: WordList("날짜, 일자, 결정일, 결정 일자"),
    other_date: WordList("작성일, 생성일, 수정일, 최종 수정일, 승인일"),
    people: WordList("결정자, 의사결정자, 작성자, 참여자, 담당자, 검토자, 승인자"),
    reason: WordList("사유"),
    header: WordList("메타데이터, 태그, 버전, 목차"),
    context: WordList("맥락, 배경, 컨텍스트, 문맥, 배경 및 문제, 맥락 및 문제, 문제, 문제 정의"),
    decision: WordList("결정, 결정 사항, 결정 내용, 의사결정, 결정 결과, 해결책"),
    options: WordList("고려한 대안, 대안, 검토한 대안, 고려한 옵션, 고려된 옵션, 선택지"),
    rationale: WordList("근거, 결정 근거, 이유"),
    consequences: WordList("결과, 영향"),
    confirmation: WordList("확인, 검증"),
    constraints: WordList("제약, 제약 사항, 제약 조건"),
    notes: WordList("비고, 메모"),
    amendment: WordList("업데이트, 추가사항, 개정, 변경, 정정"),
    history: WordList("변경이력, 비고"),
    title_column: WordList("제목, 결정, 이름, 주제"),
    id_column: WordList("번호, 파일, 링크"),
    nothing: WordList("없음, 해당 없음"),
    prompt: "이 절을 작성하세요.",
    in_part: WordList("일부, 부분"),
    denials: WordList("되지, 하지, 안 됨, 안됨, 예정, 요청, 불가, 보류, 대기, 필요"),
    ..Language::BLANK
};
