"""The minimax linear rule as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np

from kolmosym.minimax.fitting import fit_named
from kolmosym.minimax.marginal import Marginal

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "MinimaxClassifier needs scikit-learn: pip install 'kolmosym[sklearn]'"
    ) from error


class MinimaxClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The linear rule for two classes that makes the larger of their error rates least.

    Parameters
    ----------
    kappa : float or None
        The kurtosis parameter of both classes, 0 if they are normal. None estimates it.
    marginal : distribution or None
        The law of one standardised coordinate, as for `minimax.fit`.

    Attributes
    ----------
    coef_, intercept_ : arrays of the shapes (1, n_features) and (1,)
    error_ : the bias-corrected error rate of each of `classes_`
    plug_in_error_, kappa_ : float
    """

    def __init__(self, kappa: float | None = None, marginal: Marginal | None = None) -> None:
        self.kappa = kappa
        self.marginal = marginal

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        classes = np.unique(y)
        if len(classes) != 2:
            found = "1 class" if len(classes) == 1 else f"{len(classes)} classes"
            raise ValueError(f"Only binary classification is supported, and y has {found}.")
        samples = {f"class {label!r}": X[y == label] for label in classes.tolist()}
        rule = fit_named(samples, self.kappa, self.marginal)
        self.classes_, self.coef_, self.intercept_ = classes, rule.b[None], np.array([-rule.c])
        self.error_, self.plug_in_error_, self.kappa_ = rule.error, rule.plug_in_error, rule.kappa
        return self

    def decision_function(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_[0] + self.intercept_[0]

    def predict(self, X: Any) -> Any:
        second = self.decision_function(X) >= 0
        return self.classes_[second.astype(int)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
