"""The methods that a map is compared with, by the names that they have in results."""

from isopleth.validation import learners

LEARNERS: dict[str, learners.Learner] = {
    "linear": learners.linear,
    "ridge": learners.ridge,
    "lasso": learners.lasso,
    "elastic_net": learners.elastic_net,
    "quadratic": learners.quadratic,
    "neighbours": learners.neighbours,
    "tree": learners.tree,
    "svm": learners.svm,
    "network": learners.network,
    "forest": learners.forest,
    "extra_trees": learners.extra_trees,
    "boosting": learners.boosting,
    "adaboost": learners.adaboost,
    "xgboost": learners.xgboost,
}
BLACK_BOXES = ("svm", "extra_trees")  # beside every fit
ON_FORMULAS = {"svm_on_formulas": "svm", "forest_on_formulas": "forest", "boosting_on_formulas": "boosting"}

LABELS = {
    "map": "Map",
    "atlas": "Atlas",
    "linear": "Linear regression",
    "logistic": "Logistic regression",
    "ridge": "Ridge",
    "lasso": "Lasso",
    "elastic_net": "Elastic net",
    "quadratic": "Quadratic response surface",
    "neighbours": "Nearest neighbours",
    "tree": "Decision tree",
    "svm": "SVM",
    "network": "Neural network",
    "forest": "Random forest",
    "extra_trees": "Extra trees",
    "boosting": "Gradient boosting",
    "adaboost": "AdaBoost",
    "xgboost": "XGBoost",
    "svm_on_selected": "SVM on the selected inputs",
    "svm_on_formulas": "SVM on the two formulas",
    "forest_on_formulas": "Random forest on the two formulas",
    "boosting_on_formulas": "Gradient boosting on the two formulas",
    "pca": "PCA + SVM",
    "kernel_pca": "Kernel PCA + SVM",
    "lle": "LLE + SVM",
    "isomap": "Isomap + SVM",
    "mds": "MDS + SVM",
    "transferred": "Formulas kept, surface refitted",
    "scratch": "Map from scratch",
}
