"""What the name of a column, a variable or a file says about its role."""

import re
import unicodedata

_TRUE = (
    "true|truth|truths|trues|actual|actuals|gold|golden|gt|gts|groundtruth|ytrue|expected|reference|references|ref|refs"
)
_TRUE += "|real|observed|obs|ytest|真实|实际|真值"
_LOOSE = "obs|real|refs?|references?"  # also an observation's number, or a reference code
_MAYBE_TRUE = "labels?|targets?|y|ys|class|classes|category|categories|tags?|answers?|solution|标签|类别"
_PRED = "preds?|predict|predicted|predictions?|ypred|hat|yhat|outputs?|guess|guessed|hyp|hypothesis|estimated?"
_PRED += "|submission|预测"
_SCORE = "probs?|probas?|probability|probabilities|scores?|logits?|confidence|conf|p|概率|得分"
_ID = "ids?|idx|index|uid|uuid|guid|qid|key|unnamed|编号|序号"
_MAYBE_ID = "file|filename|fname|path|image|img|doc|document|sample|row|no|item|names?|样本|文件"
_TEXT = "text|sentence|tweet|review|comments?|content|title|notes?|description|question|input|prompt|文本"
# The first role that fits wins: `pred_label` is a prediction, and `pred_prob` a score.
_ROLES = {
    "score": _SCORE,
    "pred": _PRED,
    "true": _TRUE,
    "label": _MAYBE_TRUE,
    "id": _ID,
    "text": _TEXT,
    "name": _MAYBE_ID,
}
_PATTERNS = {role: re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])") for role, pattern in _ROLES.items()}
_MARK = rf"(?:y[_ .]?)?(?:{_SCORE}|{_PRED}|{_TRUE}|ground[_ ]truth|label|target|y)"
_AFFIXED = (
    re.compile(rf"(?P<before>(?:{_MARK}[_ .:-]+)+)(?P<label>.+)(?P<after>)", re.IGNORECASE),
    re.compile(rf"(?P<before>{_SCORE})(?P<label>\d+)(?P<after>)", re.IGNORECASE),
    re.compile(rf"(?P<before>)(?P<label>.+?)(?P<after>(?:[_ .:-]+{_MARK})+)", re.IGNORECASE),
)


def words(name: str) -> str:
    """`predLabel` and `PRED-LABEL` are both `pred label`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name[:200]))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def role(name: str) -> str:
    """A key of _ROLES, or "". `label` is the truth unless a plainer name says otherwise."""
    plain = words(name)
    if re.fullmatch(rf"(?:{_LOOSE}) (?:id|idx|index|no|nr|num|number)", plain):
        return "id"
    return next((role for role, pattern in _PATTERNS.items() if pattern.search(plain)), "")


def mentions(name: str, wanted: str) -> bool:
    return bool(_PATTERNS[wanted].search(words(name)))


def is_plain_header(name: str) -> bool:
    """`y_true` or `gold label`. Words such as `real` and `question` may just as well be classes."""
    ending = (
        rf"labels?|class|targets?|category|tags?|y|id|index|truth|actual|true|{_PRED}|{_SCORE}|test|真实|实际|标签|类别"
    )
    if re.search(r"\bpred(?:s?|icted|ictions?)\b", words(name)) and len(words(name).split()) <= 4:
        return True
    return bool(re.fullmatch(rf"(?:[a-z]+ |真实|实际|预测)?(?:{ending})", words(name)))


def is_loose(name: str) -> bool:
    """`obs` and `real_time` sound like the truth, but may well be something else."""
    plain = words(name)
    return role(name) == "true" and not is_plain_header(name) and bool(" " in plain or re.fullmatch(_LOOSE, plain))


def affixes(name: str) -> list[tuple[str, str]]:
    """`cat_true` is the label `cat` in the pattern `*_true`."""
    matches = (pattern.fullmatch(name[:200]) for pattern in _AFFIXED)
    return [(f"{match['before']}*{match['after']}", match["label"]) for match in matches if match]


def count_kind(name: str) -> str:
    """ "tp", "fp" or "fn" for a column of such counts, else ""."""
    plain = words(name).replace(" ", "")
    spellings = {"tp": "tp|truepos|真正|真阳", "fp": "fp|falsepos|假正|假阳", "fn": "fn|falseneg|假负|假反|假阴"}
    return next(
        (kind for kind, stem in spellings.items() if re.fullmatch(f"(?:{stem})(?:itive|ative|例|性)?s?", plain)), ""
    )
