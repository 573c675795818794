"""Chapter 11's predictions, against its experiments on the Pokémon."""


def test_boundaries(settled):
    lspc, tree, svm = (settled.numbers(method=m)[0] for m in ("LSPC", "Tree", "Gaussian SVM"))
    settled.check(a=lspc > max(tree, svm), b=tree > max(lspc, svm), c=svm > max(lspc, tree))


def test_flagging(settled):
    _, _, precision, recall, _ = settled.numbers(threshold=0.2)
    assert settled.numbers(threshold=0.25)[3] < 0.9 < recall
    about = round(precision, 1)
    settled.check(a=about == 0.9, b=about == 0.7, c=about == 0.5)
