"""The words of the language itself, each phrase with its usual variants.

A phrase is a regular expression over words in lower case. The words for properties such as
"convex" are not here: the library spells them beside their definitions.
"""

import re

Phrase = re.Pattern[str]
LEXICON: set[str] = set()


def phrase(pattern: str) -> Phrase:
    for word in re.findall(r"[a-z]{2,}\??", pattern):
        LEXICON.update((word[:-1], word[:-2]) if word[-1] == "?" else (word,))
    return re.compile(f"(?:{pattern}) ")


_LEAD = (
    r"(?:(?:now|also|further|furthermore|moreover|finally|next|additionally|in addition) (?:, )?)?"
)
_ALSO = r"(?: (?:also|further|moreover|furthermore|in addition))?"
LET = phrase(rf"{_LEAD}(?:we )?(?:let|fix|consider|take|given|choose|pick)")
DEFINE = phrase(rf"{_LEAD}(?:we )?(?:define|set|put|write|denote by|denote)")
ASSUME = phrase(rf"{_LEAD}(?:we )?(?:assume|suppose){_ALSO}(?: that)?(?: :)?")
_HENCE = "hence|thus|therefore|consequently|as a (?:consequence|corollary|result)"
THEN = phrase(rf"(?:then|{_HENCE})(?: ,)?(?: :)?")
HENCE = phrase(f"{_HENCE}|in particular|equivalently")
MOREOVER = phrase(
    r"(?:moreover|furthermore|in addition|additionally|in particular|equivalently|also|further"
    r"|finally)(?: ,)?"
)
NAMELY = phrase("namely(?: ,)?|that is ,|in other words(?: ,)?")
THAT = phrase("that")
_RESULT = "(?:(?:tail|upper|lower|concentration) )?(?:inequality|inequalities|bounds?|identity)"
_FOLLOWING = rf"the following(?: {_RESULT})?"
WE_HAVE = phrase(
    rf"(?:(?:we (?:also )?(?:have|get|obtain)|one has)(?: that| {_FOLLOWING})?"
    rf"|it (?:also )?holds(?: true)?(?: that)?|there holds|it follows that|it is the case that"
    rf"|{_FOLLOWING} (?:holds?(?: true)?|is true)|the {_RESULT})(?: [,:])?"
)
HOLDS = phrase(r"holds?(?: true)?")

IF = phrase("if|whenever|when")
PROVIDED = phrase(r"if|whenever|when|provided(?: that)?|as long as|as soon as|assuming(?: that)?")
IFF = phrase("if and only if|iff")
IMPLIES = phrase("implies(?: that)?")
EITHER = phrase("either|both")
FOR_ALL = phrase(
    r"(?:(?:simultaneously|uniformly) )?(?:for (?:all|every|each|any|arbitrary)|forall)"
    r"|uniformly (?:in|over(?: all)?)"
)
ALL = phrase("all|every|each|any")
EVERY = phrase("each|every")
FOR = phrase("for")
FOR_SOME = phrase("for (?:some|at least one)")
THERE_IS = phrase("there (?:is|are|exists?)(?: some)?|exists")
SIMULTANEOUSLY = phrase("simultaneously")
SUCH_THAT = phrase(
    r"(?:be )?(?:such that|so that|for which|satisfying|that satisf(?:y|ies)|which satisf(?:y|ies)"
    r"|with the property that|defined by|given by)(?: :)?|satisfy|satisfies"
)
SATISFIES = phrase("satisfy|satisfies")
DEFINED_BY = phrase("(?:be )?(?:defined|given) (?:by|as)(?: :)?")
WITH = phrase("with")
GUARD = phrase(f"{SUCH_THAT.pattern[:-1]}|with(?! probability)")
SETTING = phrase("with(?! probability)")
WHERE = phrase("where")
AS = phrase("as")
SURELY = phrase("almost surely|with probability one")
WITH_PROBABILITY = phrase("with probability")
OVER_THE_DRAW = phrase(
    "over (?:(?:the|a) (?:random )?(?:draws?|choices?|randomness) (?:of|in)(?: the sample)?)"
)
AT_LEAST = phrase("(?:of )?(?:at least|no less than|not less than|greater than or equal to)")
AT_MOST = phrase("(?:of )?(?:at most|no more than)")
MORE_THAN = phrase("(?:greater|more|larger) than")
LESS_THAN = phrase("(?:less|smaller) than")
CASE_IF = phrase("if|when|for")

BE = phrase("(?:to )?be|denotes?|is|are|forms?|as(?! (?:long|soon))")
COMPARISONS = {
    "<=": phrase(
        "(?:is|are) (?:at most|(?:less|smaller) than or equal to|no (?:more|larger|greater) than"
        "|(?:upper bounded|bounded (?:from )?above) by)"
    ),
    ">=": phrase(
        "(?:is|are) (?:at least|(?:greater|larger) than or equal to|no (?:less|smaller) than"
        "|(?:lower bounded|bounded (?:from )?below) by)"
    ),
    "<": phrase("(?:is|are) (?:strictly )?(?:less|smaller) than"),
    ">": phrase("(?:is|are) (?:strictly )?(?:greater|larger) than|exceeds"),
    "=": phrase("(?:is|are) equal to|equals"),
}
IS = phrase("is|are|forms?")
ARE = phrase("are|form|have")
HAS = phrase("has|have")
CONVERGES = phrase("converges|is convergent|exists")
TENDS_TO = phrase("(?:converges|tends) to")
THE_ONES = phrase(
    r"(?:the|each|every|all the|all)(?: (?:sequence|family|function|series|limit|process|events?"
    r"|(?:random )?variables?))?"
)

ARTICLE = phrase("an?|the|two|three|some|any|all|each")
NOUNS = {
    "random": phrase("random (?:variables?|elements?)|(?:stochastic |random )?process"),
    "random vector": phrase("random vectors?"),
    "natural": phrase("natural numbers?|naturals?"),
    "integer": phrase("integers?(?! -)"),
    "real": phrase("reals?(?! -)"),
    "number": phrase("numbers?|scalars?|constants?|parameters?|weights?"),
    "point": phrase("points?|elements?|members?|variables?|index|indices"),
    "vector": phrase("vectors?"),
    "set": phrase("sets?|(?:hypothesis )?class"),
    "subset": phrase("subsets?"),
    "function": phrase("(?:loss )?functions?|maps?"),
    "event": phrase("events?"),
    "distribution": phrase("(?:probability )?distributions?|probability measures?"),
    "sequence": phrase("(?:infinite )?sequences?|family|families"),
}
REAL_VALUED = phrase("real (?:- )?valued")
INTEGER_VALUED = phrase("integer (?:- )?valued")
VALUED = phrase("- valued")
OF = phrase("of")
IN = phrase(
    r"(?:(?:each|all|both) )?(?:(?:with|taking|that takes?|takes?) (?:its |their )?values in"
    r"|(?:bounded |supported |contained |lying |lies? )?in|supported on|belongs? to)"
    r"(?: the interval)?"
)
ON = phrase("(?:defined )?on|over")
FROM, TO = phrase("from"), phrase("to|into")
AGAINST = phrase(
    "(?:with respect to|wrt|relative to|to|for(?= the filtration))"
    "(?: the (?:natural )?filtration(?: generated by| of)?)?"
)
SAME_FILTRATION = phrase("(?:with respect to|to) (?:it|this filtration|that filtration)")
OWN_FILTRATION = phrase("(?:with respect to|to) (?:its|their|the) (?:own|natural) filtration")
EACH = phrase("(?:each|all|both)(?: of which is)?|(?:which|that) (?:is|are)")
# These say nothing that is not understood anyway.
IDLE = phrase("fixed|arbitrary|measurable|deterministic(?= (?:constant|number|real)s?)")
EUCLIDEAN = phrase("(?:with respect to|in|for)(?: the)? euclidean (?:distance|norm|metric)")
# A paper asserts that such a constant exists.
UNIVERSAL = phrase("universal|absolute|numerical")
# The reader gives these their meaning from the kind of what they describe.
ADJECTIVES = {
    "positive": phrase("(?:strictly )?positive"),
    "negative": phrase("(?:strictly )?negative"),
    "nonnegative": phrase("nonnegative"),
    "nonpositive": phrase("nonpositive"),
    "nonzero": phrase("nonzero"),
    "nonempty": phrase("nonempty"),
    "finite": phrase("finite"),
    "bounded above": phrase("bounded (?:from )?above"),
    "bounded below": phrase("bounded (?:from )?below"),
    "bounded": phrase("bounded(?! (?:in|by))"),
    "strictly increasing": phrase("strictly increasing"),
    "strictly decreasing": phrase("strictly decreasing"),
    "even": phrase("even(?! (?:if|when|though|for))"),
    "odd": phrase("odd"),
    "log-convex": phrase("log (?:- )?convex|logarithmically convex"),
    "unit": phrase("unit(?= vectors?)"),
    "probability": phrase("probability(?= vectors?)"),
    "iid": phrase("iid"),
    "centred": phrase("centred|centered|zero (?:- )?mean|mean (?:- )?zero"),
    "disjoint": phrase("(?:pairwise |mutually )?disjoint"),
}
STANDARD_NORMAL = phrase("standard (?:normals?|gaussians?)")
COPIES_OF = phrase("copies of|(?:independent|iid) copy of")
A_SPACE = phrase("be a probability space")
DRAWN_FROM = phrase(
    "(?:drawn|sampled|distributed)(?: (?:independently|iid))? (?:from|according to|as)"
)
INDEPENDENTLY = phrase("(?:independently|iid) (?:drawn|sampled) from")
INDEPENDENT_OF = phrase("independent of")
TIMED = phrase("- (?:martingales?|supermartingales?|submartingales?|adapted|stopping)")
MEASURABLE = phrase("- measurable")
_COMMON = "(?:a |the )?(?:common |same )?"
MOMENTS = {
    "finite mean": phrase("(?:a )?finite (?:means?|expectations?)"),
    "square - integrable": phrase("(?:a )?finite (?:variances?|second moments?)"),
    "centred": phrase("zero means?"),
    "mean ·": phrase(f"{_COMMON}(?:means?|expectations?|expected values?)"),
    "variance ·": phrase(f"{_COMMON}variances?(?! (?:proxy|proxies))"),
}
AND_VARIANCE = phrase("and variance")
NUMERALS = {"0": phrase("zero"), "1": phrase("one")}
TWO_READINGS = {
    phrase("increasing"): "write nondecreasing or strictly increasing",
    phrase("decreasing"): "write nonincreasing or strictly decreasing",
    phrase("monotone|monotonic"): "write nondecreasing or nonincreasing",
}

THE = phrase("the")
ORDINAL = phrase("(?:- )?(?:th|st|nd|rd)")
_AMONG = "(?: (?:value|element|entry|number|member))? (?:of|among)"
RANKS = {
    "smallest": phrase(f"(?:smallest|order statistic){_AMONG}"),
    "largest": phrase(f"largest{_AMONG}"),
}
AGGREGATES = {
    "max": phrase(f"(?:maximum|largest){_AMONG}"),
    "min": phrase(f"(?:minimum|smallest){_AMONG}"),
    "sum": phrase("sum of"),
    "prod": phrase("product of"),
    "average": phrase("(?:average|(?:sample|empirical|arithmetic) mean) of"),
}
ATTAINERS = {
    "min": phrase("(?:be )?(?:a|any) (?:minimiser|minimizer) of|minimises?|minimizes?"),
    "max": phrase("(?:be )?(?:a|any) (?:maximiser|maximizer) of|maximises?|maximizes?"),
}
LEXICON.update(("satisfy", "satisfies", "otherwise", "else"))
LEXICON.difference_update(("satisf", "ies"))

# Refused by name, wherever they stand.
LATER = {
    "matrices are not read yet": "matrix matrices eigenvalue eigenvalues semidefinite trace",
    "integrals are not read yet": "integral density",
    "gradients and derivatives are not read yet": (
        "gradient gradients subgradient derivative differentiable smooth hessian"
    ),
}

# What a message offers, by where the reader stopped.
OPENINGS = ("Let", "Fix", "Define", "Assume that", "Suppose that", "Then", "If", "For all")
JOINTS = (
    *("for all", "for every", "for some", "there is", "such that", "if", "then", "and", "or"),
    *("where", "with", "almost surely", "with probability at least", "we have", "whenever"),
)
KINDS = (
    *("real number", "integer", "natural number", "positive integer", "sequence of real numbers"),
    *("vector", "set", "finite set", "function", "random variable", "event", "distribution on"),
    *("with values in", "positive", "nonnegative", "bounded", "i.i.d."),
)
