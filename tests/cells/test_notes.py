"""Notes whose cause lies in an earlier cell."""

from support.notebooks import Cells


def test_a_config_cell_reads_a_param_of_a_params_cell(tmp_path):
    cells = Cells(
        tmp_path,
        "%%params\nparams.outdir = 'out'",
        "%%config\nprocess.publishDir = [path: params.outdir]",
        "%%process CARD\noutput:\npath 'card.txt'\nscript:\n'touch card.txt'",
    )
    [note] = cells.attempt("%%workflow\nCARD()").result.notes
    assert (note.code, note.fix) == ("config-order", "process.publishDir = [path: { params.outdir }]")


def test_an_earlier_cell_made_an_empty_list(tmp_path):
    cells = Cells(
        tmp_path,
        "%%process CAT\ninput:\npath 'part*.txt'\nscript:\n'cat part*.txt'",
        "%%channel parts\nchannel.empty().toList()",
    )
    assert cells.attempt("%%channel joined\nCAT(parts)").codes == ["no-files"]
