"""What reports call their columns and their summary rows, in English and Chinese."""

import re
from functools import lru_cache

METRICS = ("precision", "recall", "f1", "support")
PRECISION, RECALL, F1, SUPPORT = range(4)

# Names are matched in lower case, without spaces or punctuation.
_COLUMNS = {
    "precision": "p|pre|prec|precisions?(score)?|ppv|pos(itive)?pred(ictive)?value|精确[率度]|精准[率度]|查准率|精度",
    "recall": "r|rec|recalls?(score)?|sens?|sensitivity|召回率?|查全率|灵敏度|敏感[度性]",
    "f1": "f[1₁]?(scores?|measure|值|分数|得分|度量|指标)?|fb1",
    "support": "n|supp?|supports?|counts?|(number|num|no|n)?(of)?(samples|instances)|number"
    "|支持[数度]?|样本(数|量|数量|个数)|数量",
    "name": "(class|label|category|entity|tag)(es|s|name)?|name|类别(名称)?|类|标签|分类",
    "other": "acc|accuracy|准确率|spe|spec|specificity|特异[度性]|geo|iba|mcc|npv|iou|jaccard|f2(score)?|kappa"
    "|(roc|prc?)?(auc|area)|m?ap\\d*|images|[tf][pn](r|rate)?"
    "|neg(ative)?pred(ictive)?value|(detection)?prevalence|detectionrate|balancedacc(uracy)?",
}
_MEAN = "avg|ave|averaged?|mean|平均值?|均值"
_ROWS = {
    "accuracy": "(overall|total|总体|整体|总)?(accuracy|acc|准确[率度]|正确率)|oa",
    "micro": f"({_MEAN})?(micro|微观?)({_MEAN})?",
    "macro": f"({_MEAN})?(macro|unweighted|宏观?|算术)({_MEAN})?",
    "weighted": f"({_MEAN})?(weighted|weight|wtd|加权|权重)({_MEAN})?|avgtotal|平均总计|w(avg|average)",
    "samples": f"({_MEAN})?(samples?|样本)({_MEAN})|({_MEAN})samples|samples",
    "average": f"(overall|total|all|allclasses|总体|整体|总计?|合计|全部)?({_MEAN})?(total)?",
}
_COLUMN, _ROW = (
    re.compile("|".join(f"(?P<{kind}>{names})" for kind, names in table.items())) for table in (_COLUMNS, _ROWS)
)
SCIKIT_LEARN_AVERAGE = re.compile(r"(?:micro|macro|weighted|samples) avg|avg / total")
SUGGESTS_AVERAGE = re.compile(r"(?<![a-z])(?:macro|micro|weighted|avg)(?![a-z])|平均|加权", re.I)


@lru_cache(maxsize=1024)
def column_kind(heading: str) -> str:
    """A metric, "name", "other" for a figure that is not checked, or "" for an unknown heading."""
    return "support" if heading == "#" else _kind(_COLUMN, heading)


def row_kind(name: str) -> str:
    """An average, "accuracy", "average" for one that does not say which it is, or "label"."""
    return _kind(_ROW, name) or "label"


def _kind(pattern: re.Pattern[str], name: str) -> str:
    """Words in brackets count where they translate the name, or where the name needs them."""
    name = name[:80].lower()
    if not name.isascii():
        chinese, english = (_looked_up(pattern, re.sub(letters, "", name)) for letters in ("[ -~]", "[^ -~]"))
        if chinese and english and (chinese == english or "(" in name):
            return english
    return _looked_up(pattern, name) or _looked_up(pattern, re.sub(r"\(.*?\)", "", name))


def _looked_up(pattern: re.Pattern[str], name: str) -> str:
    match = pattern.fullmatch(re.sub(r"[\W_]", "", name))
    return str(match.lastgroup) if match and match[0] else ""
