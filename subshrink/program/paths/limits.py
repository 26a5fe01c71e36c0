"""What a problem's budgets mean for a path: how many words it may drop, and what they must save."""

from subshrink.program.paths.search import PathSaving
from subshrink.program.paths.trellis import Quota, free_quota
from subshrink.program.problem import Budget, Problem, Rule, Size


def path_rules(problem: Problem) -> list[Rule]:
    """The rules that no edit can waive, with those for unbudgeted words and excluded answers."""
    firm = [rule for rule in problem.rules if not any(map(rule.yields_to, problem.edits))]
    words = range(len(problem.words))
    budgeted = {word for budget in problem.budgets for word in budget.words}
    pins = [Rule("budget", (), (word,)) for word in words if word not in budgeted]
    others = [
        Rule("excluded", tuple(word for word in words if word not in dropped), tuple(dropped))
        for dropped in problem.excluded
    ]
    return [*firm, *pins, *others]


def floors(problem: Problem) -> list[tuple[range, int]]:
    """The fewest words that each sentence keeps. Only free length has floors."""
    if problem.fewest or any(_binds(budget, problem) for budget in problem.budgets):
        return []
    return [(range(first, first + s.size), s.floor) for first, s in problem.paths if s.floor]


def floor_quota(problem: Problem, sentences: list[range]) -> Quota:
    """The quota that leaves each sentence at least its floor of words."""
    least_kept = dict(floors(problem))
    if not least_kept:
        return free_quota(len(problem.words))
    most_each = tuple(len(words) - least_kept.get(words, 0) for words in sentences)
    return Quota((True,) * len(problem.words), 0, max(0, *most_each), most_each)


def exact_quota(problem: Problem, sentences: list[range]) -> Quota | None:
    """A quota that says all that the budgets do when they are met, if they only count words."""
    size = len(problem.words)
    if problem.loose is None or problem.edits or any(b.layout for b in problem.budgets):
        return None
    limited = [budget for budget in problem.budgets if budget.limits]
    if not limited:
        return Quota((True,) * size) if problem.fewest else floor_quota(problem, sentences)
    budget = limited[0]
    sizes = {
        tuple(limit.size(text) * (word in budget.words) for word, text in enumerate(problem.words))
        for limit in budget.limits
    }
    counted = sizes.pop()
    if len(limited) > 1 or sizes or not set(counted) <= {0, 1} or floors(problem):
        return None
    least = max(0, sum(counted) - min(limit.most for limit in budget.limits))
    most = sum(counted) - max(limit.least for limit in budget.limits)
    if least > most:
        return None
    if problem.fewest:
        return Quota((True,) * size, least, least) if all(counted) else None
    return Quota(tuple(map(bool, counted)), least, most)


def savings(problem: Problem) -> list[PathSaving]:
    """For each budget, what its tightest limit asks of the dropped words if it is to be met."""
    found: list[PathSaving] = []
    for budget in problem.budgets:
        bounds = [(limit.size, limit.most) for limit in budget.limits]
        if layout := budget.layout:
            shown = {cell.word for cell in layout.cells}
            labels = sum(cell.label_width for cell in layout.cells)
            if shown.issuperset(budget.words):
                bounds.append((layout.size, layout.width * layout.lines - labels))
        asked = [_saving(problem, budget.words, size, most) for size, most in bounds]
        asked = [saving for saving in asked if saving.least > 0]
        if asked and (not found or found[-1].words.stop <= budget.words.start):
            found.append(
                max(asked, key=lambda s: (s.drops_needed(s.least, s.words.start), s.least))
            )
    return found


def _saving(problem: Problem, words: range, size: Size, most: int) -> PathSaving:
    """What the words must save to come within `most`.

    Each word counts at its shortest spelling, so that no choice of edits can do better.
    """
    sizes = {word: size(problem.words[word]) for word in words}
    for edit in problem.edits:
        for word, form in edit.forms:
            if word in words and (edit.new or word not in edit.words):
                sizes[word] = min(sizes[word], size(form))
    return PathSaving(words, tuple(sizes.values()), sum(sizes.values()) - most)


def _binds(budget: Budget, problem: Problem) -> bool:
    return budget.layout is not None or any(
        sum(limit.size(problem.words[word]) for word in budget.words) > limit.most
        for limit in budget.limits
    )
