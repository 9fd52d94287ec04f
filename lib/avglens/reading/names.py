"""What the name of a column, a variable or a file says about its role."""

import re
import unicodedata
from collections.abc import Sequence

_TRUE = "trues?|truths?|actuals?|gold|golden|gts?|groundtruth|ytrue|expected|references?|refs?|real|observed|obs|ytest"
_TRUE += "|真实|实际|真值"
_LOOSE = "obs|real|refs?|references?"  # also an observation's number, or a reference code
_LABEL = "labels?|targets?|y|ys|class|classes|category|categories|tags?|answers?|solution|标签|类别"
_PRED = "preds?|predicts?|predicted|predictions?|ypred|hat|yhat|ŷ|outputs?|guess|guesses|guessed|hyp|hypothesis"
_PRED += "|estimated?|submission|预测"
_SCORE = "probs?|probas?|probability|probabilities|scores?|logits?|confidence|conf|p|概率|得分|置信度"
_ID = "ids?|idx|index|uid|uuid|guid|qid|key|unnamed|编号|序号"
_NAME = "file|filename|fname|path|image|img|doc|document|sample|row|no|item|names?|样本|文件"
_TEXT = "text|sentence|tweet|review|comments?|content|title|notes?|description|question|input|prompt|文本"
# The first role that fits wins: `pred_label` is a prediction, and `pred_prob` a score.
_ROLES = {"score": _SCORE, "pred": _PRED, "true": _TRUE, "label": _LABEL, "id": _ID, "text": _TEXT, "name": _NAME}
_PATTERNS = {role: re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])") for role, pattern in _ROLES.items()}
SIDES = ("true", "label", "pred", "score")

_MARK = rf"(?:y[_ .]?)?(?:{_SCORE}|{_PRED}|{_TRUE}|actually|ground[_ ]truth|label|target|y)"
_AFFIXED = (
    re.compile(rf"(?P<before>(?:{_MARK}[_ .:=-]+)+|(?:真实|实际|预测)[为是：]?)(?P<label>.+)(?P<after>)", re.I),
    re.compile(rf"(?P<before>\('{_MARK}', '?)(?P<label>.+?)(?P<after>'?\))", re.I),  # a pandas MultiIndex
    re.compile(rf"(?P<before>{_MARK})(?P<label>\d+)(?P<after>)", re.I),
    re.compile(rf"(?P<before>{_MARK} ?\()(?P<label>.+)(?P<after>\))", re.I),
    re.compile(rf"(?P<before>)(?P<label>.+?)(?P<after>(?:[_ .:-]+{_MARK})+| ?[(（]{_MARK}[)）])", re.I),
)
_OUTER = (
    re.compile(rf"(?P<before>{_MARK}[_ .:=-]+)(?P<label>.+)(?P<after>)", re.I),
    re.compile(rf"(?P<before>)(?P<label>.+?)(?P<after>[_ .:-]+{_MARK})", re.I),
)
COUNT_NAMES = {
    "tp": "tps?|true[ _-]?pos(?:itives?)?|真[正阳][例性类]?",
    "fp": "fps?|false[ _-]?pos(?:itives?)?|假[正阳][例性类]?",
    "fn": "fns?|false[ _-]?neg(?:atives?)?|假[负反阴][例性类]?",
    "tn": "tns?|true[ _-]?neg(?:atives?)?|真[负反阴][例性类]?",
}
_TOTAL = r"(?:(?:grand|row|column|col|sub) ?)?(?:totals?|sum)|all|overall|support|σ|合计|总计|总和|小计|总数|汇总"
_AVERAGE = r"(?:micro|macro|weighted)(?: avg| average)?|accuracy|acc|mean|average|avg|准确率|正确率|平均值?"
_REMARKS = {
    "correct",
    "right",
    "wrong",
    "error",
    "match",
    "tokens",
    "count",
    "counts",
    "len",
    "length",
    "time",
    "ms",
    "date",
}


def words(name: str) -> str:
    """`predLabel` and `PRED-LABEL` are both `pred label`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name[:200]))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def role(name: str) -> str:
    """A key of _ROLES, or "". `label` is the truth unless a plainer name says otherwise."""
    plain = words(name)
    if re.fullmatch(rf"(?:{_LOOSE}) (?:id|idx|index|no|nr|num|number)", plain):
        return "id"
    if re.fullmatch("y (?:test|val|valid|dev)|(?:correct|right) (?:labels?|class|answers?)|正确(?:标签|答案)", plain):
        return "true"
    if re.fullmatch("(?:expected|actual|true|gold|correct|target) outputs?", plain):
        return "true"
    return next((role for role, pattern in _PATTERNS.items() if pattern.search(plain)), "")


def mentions(name: str, wanted: str) -> bool:
    return bool(_PATTERNS[wanted].search(words(name)))


def is_plain(name: str) -> bool:
    """`y_true` or `gold label`. Words such as `real` and `question` may just as well be classes."""
    plain = words(name)
    if re.search(r"\bpred(?:s?|icted|ictions?)\b", plain) and len(plain.split()) <= 4:
        return True
    ending = "labels?|class|targets?|category|tags?|answers?|y|id|index|truth|actual|gold|gt|true|expected|test"
    ending += f"|{_PRED}|{_SCORE}"
    return bool(re.fullmatch(rf"(?:[a-z]+ |真实|实际|预测)?(?:{ending}|真实|实际|标签|类别|值|结果)", plain))


def is_loose(name: str) -> bool:
    """`obs` and `real_time` sound like the truth, but may well be something else."""
    plain = words(name)
    return role(name) == "true" and not is_plain(name) and bool(" " in plain or re.fullmatch(_LOOSE, plain))


def is_remark(name: str) -> bool:
    """`prediction_correct` and `output_tokens` say something about a prediction, and are not one."""
    parts = words(name).split()
    if len(parts) > 1 and parts[0] in ("n", "num"):
        return True
    return not _REMARKS.isdisjoint(parts) and not (role(name) == "true" and is_plain(name))


def is_index(name: str) -> bool:
    return bool(re.fullmatch(r"|unnamed: ?0|index|idx|#", name.lower()))


def is_total(name: str) -> bool:
    return bool(re.fullmatch(_TOTAL, words(name)))


def is_summary(name: str) -> bool:
    """`Grand Total`, `macro avg` or `Accuracy: 0.8`."""
    return bool(re.fullmatch(rf"(?:{_TOTAL}|{_AVERAGE})(?: [\d ]+| rows| samples| count)?", words(name)))


def may_be_class(name: str) -> bool:
    """Names of totals and averages that are ordinary classes too, so that only their numbers can tell."""
    return words(name) in ("all", "support", "average", "mean", "overall", "sum")


def affixes(name: str) -> dict[str, str]:
    """`cat_true` is the label `cat` in the pattern `*_true`."""
    matches = (pattern.fullmatch(name[:200]) for pattern in _AFFIXED)
    return {f"{match['before']}*{match['after']}": match["label"] for match in matches if match}


def outer_affix(name: str) -> dict[str, str]:
    """With one mark only, since a label may end or start in such a word: `credit score` in `credit score_true`."""
    matches = (pattern.fullmatch(name[:200]) for pattern in _OUTER)
    return {f"{match['before']}*{match['after']}": match["label"] for match in matches if match}


def count_kind(name: str) -> str:
    """A key of COUNT_NAMES for names such as `TP` and `False positives (FP)`, or else nothing."""
    plain = words(name)
    return next((kind for kind, names in COUNT_NAMES.items() if re.fullmatch(f"(?:(?:{names}) ?){{1,2}}", plain)), "")


def names_in(row: Sequence[str]) -> int:
    """How many kinds of usual column name a row holds. `img_7`, `no` and sentences are data."""
    cells = [cell.strip() for cell in row[:200] if len(cell) < 60 and len(cell.split()) <= 4]
    names = [cell for cell in cells if cell.lower() not in ("true", "no")]
    kinds = {count_kind(name) or role(name) for name in names if role(name) in SIDES or not re.search(r"\d", name)}
    if "pred" in kinds and "true" in map(str.lower, cells):
        kinds.add("true")
    return len(kinds - {""})
