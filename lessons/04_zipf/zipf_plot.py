"""Plots word counts against their rank, beside the line that Zipf's law predicts."""

import matplotlib.pyplot as plt


def draw(count_files):
    """Draws a curve for each file that count_words.py wrote."""
    _, axes = plt.subplots(figsize=(7, 4.5))
    last_rank = 1
    for path in sorted(count_files, key=lambda path: path.name):
        counts = [int(line.split()[1]) for line in path.read_text(encoding="utf-8").splitlines()]
        # Dividing by the top count lets one line stand for the law, whatever the lengths of the books.
        shares = [count / counts[0] for count in counts]
        axes.loglog(range(1, len(counts) + 1), shares, label=as_label(path.stem))
        last_rank = max(last_rank, len(counts))

    axes.loglog([1, last_rank], [1, 1 / last_rank], "k--", label=as_label("Zipf's law"))
    axes.set(xlabel="Rank of the word", ylabel="Count / count of the top word")
    axes.set_title("Word frequency against rank")
    axes.legend()
    plt.show()


def as_label(name):
    """Matplotlib hides a label that starts with _, and reads text between two $ as a formula."""
    return " " + name.replace("$", r"\$")
