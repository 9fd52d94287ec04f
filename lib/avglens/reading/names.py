"""What the name of a column, a variable or a file says about its role."""

import re
import unicodedata
from collections.abc import Sequence

_TRUE = "trues?|truths?|actuals?|gold|golden|gts?|groundtruth|ytrue|expected|references?|observed|ytest|真实|实际|真值"
_TRUE += "|^y (?:test|val|valid|dev)$|^(?:correct|right) (?:labels?|class|answers?)$|正确(?:标签|答案)"
_LABEL = "labels?|targets?|y|ys|class|classes|category|categories|tags?|answers?|solution|标签|类别"
_PRED = "preds?|predicts?|predicted|predictions?|ypred|hat|yhat|ŷ|guess|guesses|guessed|hyp|hypothesis|estimated?|预测"
_PRED += "|submission|^got$|(?<!expected )(?<!actual )(?<!true )(?<!gold )(?<!target )(?<!correct )outputs?"
_SCORE = "probs?|probas?|probability|probabilities|scores?|logits?|confidence|conf|p|概率|得分|置信度"
_ID = "ids?|idx|index|uid|uuid|guid|qid|key|unnamed|编号|序号"
_NAME = "file|filename|fname|path|image|img|doc|document|sample|row|no|item|names?|样本|文件"
_TEXT = "text|sentence|tweet|review|comments?|content|title|notes?|description|question|input|prompt|文本"
# The first role that fits wins: `pred_label` is a prediction, and `pred_prob` a score.
_ROLES = {"score": _SCORE, "pred": _PRED, "true": _TRUE, "label": f"{_LABEL}|real|^obs$|^refs?$"}
_ROLES |= {"id": _ID, "text": _TEXT, "name": _NAME}
_PATTERNS = {role: re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])") for role, pattern in _ROLES.items()}
SIDES = ("true", "label", "pred", "score")

_PLAIN = re.compile(
    rf"(?:[a-z]+ |真实|实际|预测)?(?:{_TRUE}|{_LABEL}|{_PRED}|{_SCORE}|outputs?|id|index|值|结果)"
    r"|(?:\S+ ){0,2}pred(?:s?|icted|ictions?)(?: \S+){0,2}"
)
_MARK = rf"(?:y[_ .]?)?(?:{_SCORE}|{_PRED}|{_TRUE}|real|ground[_ ]truth|label|target|y)"
_AFFIXED = (
    re.compile(rf"({_MARK}[_ .:=-]+(?:(?:{_SCORE})_)?|(?:真实|实际|预测)[为是：]?|{_MARK}(?=\d+$))(.+)()", re.I),
    re.compile(rf"({_MARK} ?\(|\('{_MARK}', '?)(.+?)('?\))", re.I),  # `P(cat)`, and a pandas MultiIndex
    re.compile(rf"()(.+?)((?:_pred)?[_ .:-]+{_MARK}| ?[(（]{_MARK}[)）])", re.I),
    re.compile(r"()(.+)(_x|\.1| \(\d\))"),  # two columns of one name, as they are told apart
)
COUNT_NAMES = {
    "tp": "tps?|true[ _-]?pos(?:itives?)?|真[正阳][例性类]?",
    "fp": "fps?|false[ _-]?pos(?:itives?)?|假[正阳][例性类]?",
    "fn": "fns?|false[ _-]?neg(?:atives?)?|假[负反阴][例性类]?",
    "tn": "tns?|true[ _-]?neg(?:atives?)?|真[负反阴][例性类]?",
}
NOT_GIVEN = r"[?？_.…–—-]*|unknown|not (?:given|known)|n/?a|nan|none|null|未知"  # in place of a count
_COUNTS = {kind: re.compile(f"(?:(?:{names}) ?){{1,2}}") for kind, names in COUNT_NAMES.items()}
_TOTAL = r"(?:(?:grand|row|column|col|sub) ?)?(?:totals?|sum)|all|overall|support|σ|合计|总计|总和|小计|总数|汇总"
_SIZE = r"n|(?:(?:n|num|total|number of) )?(?:samples|examples|instances|cases)|sample size|样本(?:总?数|量)|总?共有?"
_AVERAGE = r"(?:micro|macro|weighted)(?: avg| average)?|accuracy|acc|mean|average|avg|准确率|正确率|平均值?"
_RATE = r"recall|precision|f1(?: score)?|sensitivity|specificity|errors?|rate|percent|召回率|精确率|查[准全]率|错误率"
_NUMBERED = (
    r"(?:step|epoch|iter|iteration|batch|seed|run|fold|trial|id|year|page|room|exercise|problem|question|homework|hw"
    r"|assignment|lab|quiz|exam|midterm|chapter|spring|summer|fall|autumn|winter)"
)
_REMARK = re.compile(r"\b(?:correct|right|wrong|error|match|tokens|counts?|len|length|time|ms|date)\b")


def words(name: str) -> str:
    """`predLabel` and `PRED-LABEL` are both `pred label`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name[:200]))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def roles(name: str) -> list[str]:
    plain = words(name)
    return [role for role, pattern in _PATTERNS.items() if pattern.search(plain)]


def role(name: str) -> str:
    """A key of _ROLES, or "". `label` is the truth unless a plainer name says otherwise."""
    return next(iter(roles(name)), "")


def is_plain(name: str) -> bool:
    """`y_true` or `gold label`. Words such as `real` and `question` may just as well be classes."""
    return bool(_PLAIN.fullmatch(words(name)))


def is_remark(name: str) -> bool:
    """`prediction_correct` and `output_tokens` say something about a prediction, and are not one."""
    plain = words(name)
    is_truth = role(name) == "true" and is_plain(name)  # `correct label`
    return plain.startswith(("n ", "num ")) or bool(_REMARK.search(plain) and not is_truth)


def is_index(name: str) -> bool:
    return bool(re.fullmatch(r"|unnamed: ?0|index|idx|#", name.lower()))


def is_total(name: str) -> bool:
    return bool(re.fullmatch(_TOTAL, words(name)))


def counts_samples(name: str) -> bool:
    """`total`, `N` or `number of samples`, beside TP, FP and FN."""
    return is_total(name) or bool(re.fullmatch(_SIZE, words(name)))


def is_numbered(name: str) -> bool:
    """`epoch` or `Exercise`: the number after it says which one, and not how many."""
    return bool(re.fullmatch(rf"(?:.* )?{_NUMBERED}", words(name)))


def is_rate(name: str) -> bool:
    """`Recall (%)` or `class.error`, beside a matrix."""
    return name == "%" or bool(re.fullmatch(rf"(?:\w+ )?(?:{_RATE}|{_AVERAGE})", words(name)))


def is_summary(name: str) -> bool:
    """`Grand Total`, `macro avg` or `Accuracy: 0.8`."""
    return bool(re.fullmatch(rf"(?:{_TOTAL}|{_AVERAGE})(?: [\d ]+| rows| samples| count)?", words(name)))


def may_be_class(name: str) -> bool:
    """Names of totals and averages that are ordinary classes too, so that only their numbers can tell."""
    return words(name) in ("all", "support", "average", "mean", "overall", "sum")


def affixes(name: str) -> dict[str, str]:
    """`cat_true` is the label `cat` in the pattern `*_true`."""
    matches = (pattern.fullmatch(name[:200]) for pattern in _AFFIXED)
    return {f"{match[1]}*{match[3]}": match[2] for match in matches if match}


def count_kind(name: str) -> str:
    """A key of COUNT_NAMES for names such as `TP` and `False positives (FP)`, or else nothing."""
    plain = words(name)
    return next((kind for kind, pattern in _COUNTS.items() if pattern.fullmatch(plain)), "")


def names_in(row: Sequence[str]) -> int:
    """How many kinds of usual column name a row holds. `img_7`, `no` and sentences are data."""
    cells = {cell.strip() for cell in row[:200] if len(cell) < 60 and len(cell.split()) <= 4}
    names = [cell for cell in cells if cell.lower() not in ("true", "no")]
    kinds = {count_kind(name) or role(name) for name in names if not re.search(r"\d", name) or role(name) in SIDES}
    if "pred" in kinds and "true" in map(str.lower, cells):
        kinds.add("true")
    return len(kinds - {""})
