import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.multiclass import OneVsOneClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from kolmosym import minimax
from kolmosym.minimax import MinimaxClassifier


@parametrize_with_checks([MinimaxClassifier()])
def test_it_is_a_scikit_learn_classifier(estimator, check):
    check(estimator)


def test_it_is_the_fitted_rule_with_the_callers_labels():
    iris = load_iris()
    x, y = iris.data[:49:-1], iris.target_names[iris.target[:49:-1]]
    model = MinimaxClassifier(kappa=0).fit(x, y)
    rule = minimax.fit(x[y == "versicolor"], x[y == "virginica"], kappa=0)
    assert model.error_ == pytest.approx(rule.error)
    assert np.array_equal(model.predict(x) == "virginica", rule.predict(x) == 2)


def test_more_classes_need_one_against_one():
    x, y = load_iris(return_X_y=True)
    with pytest.raises(ValueError, match="y has 3 classes"):
        MinimaxClassifier().fit(x, y)
    assert OneVsOneClassifier(MinimaxClassifier()).fit(x, y).score(x, y) > 0.95


def test_a_small_class_is_named():
    with pytest.raises(ValueError, match="class 'rare' has too few rows"):
        MinimaxClassifier().fit([[0], [1], [2]], ["common", "common", "rare"])
