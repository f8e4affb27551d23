"""Makes up the genome and the reads in data/. The same seed always gives the same files.

python3 make_reads.py             writes data/
python3 make_reads.py --planted   lists the variants that are planted in the reads
"""

import argparse
import gzip
import random
from pathlib import Path

GENOME_LENGTH, READ_LENGTH, PAIRS, ERROR_RATE = 1200, 75, 160, 0.003
ADAPTERS = ("AGATCGGAAGAGCACACGTCTGAACTCCAGTCA", "AGATCGGAAGAGCGTCGTGTAGGGAAAGAGTGT")
COMPLEMENT = str.maketrans("ACGT", "TGCA")


def other_base(rng, base):
    return rng.choice("ACGT".replace(base, ""))


def plant(rng, genome):
    """For each sample, the new base at each changed position. Positions count from 1, as in a VCF file."""
    positions = rng.sample(range(150, GENOME_LENGTH - 150, 23), 4)
    shared, *own = ({position: other_base(rng, genome[position - 1])} for position in positions)
    return {"ancestor": shared, "cold": shared | own[0], "hot": shared | own[1] | own[2]}


def read_from(rng, fragment, adapter):
    """A read runs on into the adapter when its fragment is short."""
    bases = (fragment + adapter)[:READ_LENGTH]
    return "".join(other_base(rng, base) if rng.random() < ERROR_RATE else base for base in bases)


def fastq_pair(rng, sample, genome):
    files = ["", ""]
    for number in range(1, PAIRS + 1):
        length = rng.randrange(50, 220)
        start = rng.randrange(len(genome) - length)
        fragment = genome[start : start + length]
        strands = [fragment, fragment.translate(COMPLEMENT)[::-1]]
        rng.shuffle(strands)
        quality = "#" if rng.random() < 0.06 else "I"  # a few pairs are too poor to keep
        for end in (0, 1):
            bases = read_from(rng, strands[end], ADAPTERS[end])
            files[end] += f"@{sample}.{number}\n{bases}\n+\n{quality * len(bases)}\n"
    return [gzip.compress(text.encode(), mtime=0) for text in files]


def write_data(rng, genome, planted, folder):
    files = {"genome.fa": f">phage\n{genome}\n".encode()}
    for sample, changes in planted.items():
        changed = "".join(changes.get(position, base) for position, base in enumerate(genome, 1))
        for end, content in enumerate(fastq_pair(rng, sample, changed), 1):
            files[f"reads/{sample}_R{end}.fastq.gz"] = content
    whole = files["reads/hot_R1.fastq.gz"]
    files["half_copied.fastq.gz"] = whole[: len(whole) // 2]
    (folder / "reads").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def main():
    parser = argparse.ArgumentParser(description="Makes up a genome, and reads with planted variants.")
    parser.add_argument("--seed", type=int, default=14)
    parser.add_argument("--into", type=Path, default=Path("data"), help="the folder to write")
    parser.add_argument("--planted", action="store_true", help="list the variants, and write nothing")
    options = parser.parse_args()
    rng = random.Random(options.seed)
    genome = "".join(rng.choice("ACGT") for _ in range(GENOME_LENGTH))
    planted = plant(rng, genome)
    if not options.planted:
        write_data(rng, genome, planted, options.into)
        return
    for sample, changes in planted.items():
        for position, base in sorted(changes.items()):
            print(f"{sample}: position {position}, {genome[position - 1]} to {base}")


if __name__ == "__main__":
    main()
