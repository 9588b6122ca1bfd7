"""How the engine's fixed values read in Chinese."""

OUTCOMES = {
    "upheld": "支持",
    "partly_upheld": "部分支持",
    "dismissed": "驳回",
    "withdrawn": "撤诉",
    "affirmed": "维持原判",
    "reversed": "改判",
    "remanded": "发回重审",
    "convicted": "有罪",
    "acquitted": "无罪",
}
VERDICTS = {"agree": "相同", "differ": "不同", "unstated": "未载明"}
ANSWERS = {"yes": "是", "no": "否", "unknown": "未载明"}
