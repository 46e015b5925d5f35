"""Two learners of a threshold. A classifier is the set of inputs that it labels true."""

INPUTS = (0, 1)
THRESHOLDS = [{0, 1}, {1}, set()]


def one_pass(sample):
    """Move the threshold one step after each mistake."""
    threshold = 1
    for x, label in sample:
        if (x >= threshold) != label:
            threshold += -1 if label else 1
    return THRESHOLDS[threshold]


def fewest_mistakes(sample):
    return min(THRESHOLDS, key=lambda f: sum((x in f) != label for x, label in sample))
