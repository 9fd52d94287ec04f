"""Small inputs that show what the boxes take."""

from avglens.ui.pages.data.intake import PasteLayout

SAMPLES: dict[PasteLayout, dict[str, tuple[str, str]]] = {
    "one": {
        "python": (
            'y_true = [0, 0, 0, 0, 1, 1, 2]\ny_pred = [0, 0, 1, 0, 1, 2, 2]\ntarget_names = ["cat", "dog", "fox"]',
            "",
        ),
        "sheet": (
            "id\ttrue\tpredicted\nphoto 1\tsky, tree\tsky\nphoto 2\tsky, dog\tsky, tree, dog\nphoto 3\tsky\tdog",
            "",
        ),
        "scores": (
            "y_true = [[1, 0, 1], [1, 1, 0],\n          [1, 0, 0], [0, 1, 0]]\n"
            "y_score = [[0.9, 0.2, 0.4],\n           [0.7, 0.6, 0.1],\n"
            "           [0.8, 0.55, 0.3],\n           [0.45, 0.35, 0.05]]",
            "",
        ),
    },
    "two": {
        "lines": ("cat\ncat\ncat\ndog\ndog\nfox", "cat\ncat\ndog\ndog\nfox\nfox"),
        "numpy": ("[[1 1 0]\n [1 0 1]\n [1 0 0]]", "[[1 0 0]\n [1 1 1]\n [1 0 1]]"),
    },
    "confusion": {
        "numbers": ("[[8, 10, 1],\n [5, 60, 50],\n [3, 30, 200]]", ""),
        "named": ("actual,cat,dog,fox\ncat,40,6,1\ndog,5,18,2\nfox,2,3,3", ""),
    },
    "counts": {"table": ("label,tp,fp,fn\nsky,90,10,5\ntree,30,12,15\nboat,1,2,7", "")},
}
