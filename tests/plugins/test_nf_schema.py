"""The built-in nf-schema: sample sheets, params, the summary and the help."""

import json

import pytest
from support.running import run_script

DRAFT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
READS = {"type": "string", "format": "file-path", "exists": True, "pattern": r"^\S+\.fq$"}
SHEET = {
    **DRAFT,
    "type": "array",
    "uniqueEntries": ["sample", "lane"],
    "items": {
        "type": "object",
        "required": ["sample", "fastq_1"],
        "properties": {
            "sample": {"type": "string", "meta": ["id"], "errorMessage": "Name each sample"},
            "lane": {"type": "integer", "meta": "lane", "default": 1, "minimum": 1},
            "fastq_1": READS,
            "fastq_2": READS,
            "weight": {"type": "number"},
        },
    },
}
PARAMS = {
    **DRAFT,
    "$defs": {
        "io": {
            "title": "Input",
            "required": ["input"],
            "properties": {
                "input": {
                    "type": "string",
                    "format": "file-path",
                    "schema": "sheet.json",
                    "description": "Samples",
                },
                "aligner": {"type": "string", "enum": ["bwa", "star"], "default": "bwa"},
                "depth": {"type": "integer", "default": 10, "hidden": True},
                "genomes": {"type": "string", "format": "directory-path", "exists": True},
            },
        }
    },
    "allOf": [{"$ref": "#/$defs/io"}],
    "properties": {"trim": {"type": "object", "properties": {"on": {"type": "boolean"}}}},
}
GOOD = "sample,fastq_1\nA,a.fq\n"
CONFIG = "plugins { id 'nf-schema@2.7.2' }\nparams { input = 'in.csv'; aligner = 'bwa'; depth = 10 }\n"
ALL = "paramsHelp; paramsSummaryLog; paramsSummaryMap; samplesheetToList; validate; validateParameters"


@pytest.fixture
def run(tmp_path):
    def go(body, *flags, config="", **files):
        schemas = {"sheet.json": json.dumps(SHEET), "nextflow_schema.json": json.dumps(PARAMS)}
        given = {name.replace("_", "."): text for name, text in files.items()}
        files = {
            **schemas,
            "a.fq": "",
            "b.fq": "",
            "in.csv": GOOD,
            "nextflow.config": CONFIG + config,
            **given,
        }
        script = f"include {{ {ALL} }} from 'plugin/nf-schema'\nworkflow {{\n{body}\n}}"
        return run_script(script, tmp_path, *flags, files=files)

    return go


@pytest.fixture
def read(run, tmp_path):
    def go(text, kind="csv", **more):
        result = run(f"println(samplesheetToList('in.{kind}', 'sheet.json'))", **{f"in_{kind}": text}, **more)
        return result, result.error.diagnostic.message if result.error else result.stdout.replace(
            f"{tmp_path}", ""
        )

    return go


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("csv", "weight,fastq_1,sample,lane\n0.5,a.fq,007,2\n,b.fq,B,\n"),
        ("csv", '\ufeff"weight", fastq_1 ,sample,lane\r\n0.5,a.fq ,"007",2\r\n\r\n,b.fq,B\r\n'),
        ("csv", "weight,fastq_1,sample,lane,,\n0.5,a.fq,007,2,,\n,b.fq,B,,,\n"),
        ("tsv", "weight\tfastq_1\tsample\tlane\n0.5\ta.fq\t007\t2\n\tb.fq\tB\t\n"),
        ("txt", "weight\tfastq_1\tsample\tlane\n0.5\ta.fq\t007\t2\n\tb.fq\tB\t\n"),
        (
            "yml",
            "- {sample: '007', lane: 2, fastq_1: a.fq, weight: 0.5}\n- {sample: B, fastq_1: b.fq, lane: }",
        ),
        ("json", '[{"sample":"007","lane":2,"fastq_1":"a.fq","weight":0.5},{"sample":"B","fastq_1":"b.fq"}]'),
    ],
)
def test_an_item_is_the_meta_map_then_the_columns_in_the_order_of_the_schema(read, kind, text):
    result, items = read(text, kind)
    assert items == "[[[id:007, lane:2], /a.fq, [], 0.5], [[id:B, lane:1], /b.fq, [], []]]\n"
    assert result.warnings == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (GOOD + "\nB,c.fq", "Entry 2 (line 4), column `fastq_1` (c.fq): it does not exist"),
        (
            GOOD + ",b.fq",
            "Entry 2 (line 3), column `sample`: it is required, but has no value (Name each sample)",
        ),
        (GOOD + "12,b.fq", "column `sample` (12): its type is integer, not string"),
        (GOOD + "B,in.csv", "(in.csv): it does not match the pattern"),
        (GOOD + "B,*.fq", "it must be one path, not a glob"),
        (GOOD + "A,b.fq", "Entry 2 (line 3): it has the same `sample` (A) as entry 1"),
        (GOOD + '"B,b.fq', "Line 3 of in.csv"),
        ("sample,fastq_1,lane\nA,a.fq,0", "column `lane` (0): it must be at least 1"),
        (
            "Sample,fastq_1\nA,a.fq\nB,b.fq",
            "Line 1 has no column `sample`, which is required. Rename `Sample`",
        ),
        ("sample;fastq_1\nA;a.fq", "Line 1 is read as one column"),
        ("sample,,fastq_1\nA,,a.fq", "column 2 has no name"),
        ("", "is empty"),
        ("sample,fastq_1\né,a.fq".encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_bad_sheet_names_its_row_and_column(read, text, said):
    result, message = read(text)
    assert result.error.diagnostic.code == "schema-validation"
    assert message.count(said) == 1


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("sample,fastq_1,fastq2\nA,a.fq,b.fq", "`fastq2` Did you mean `fastq_2`"),
        ("sample,fastq_1\nA,a.fq,b.fq", "are dropped: line 2"),
        ("sample,fastq_1,fastq_1\nA,a.fq,b.fq", "the last column named `fastq_1`"),
        ("sample,fastq_1,\nA,a.fq,\n\nB,b.fq,", "Nothing is read after line 3"),
        ("sample,fastq_1,weight\nA,a.fq,1E5", "`1E5` as 1E+5"),
        ("sample,fastq_1,weight\nA,a.fq,1.5d", "`1.5d` as 1.5 (line 2, column `weight`)"),
        ("sample,fastq_1\n", "no rows"),
    ],
)
def test_what_the_plugin_would_lose_in_silence_is_a_warning(read, text, warned):
    result, _ = read(text)
    assert result.error is None
    (warning,) = result.warnings
    assert warned in warning


def test_the_scope_can_make_types_lenient_and_unknown_columns_fatal(read):
    assert read("sample,fastq_1\n12,a.fq", config="validation.lenientMode = true")[1].startswith("[[[id:12,")
    strict = "validation.logging.unrecognisedHeaders = 'error'"
    assert "`x`" in read("sample,fastq_1,x\nA,a.fq,1", config=strict)[0].error.diagnostic.message


@pytest.mark.parametrize(
    ("schema", "said"),
    [
        ("{", "Cannot read the schema"),
        (json.dumps({**SHEET, "$schema": "draft-07"}), "nf-validation"),
        (json.dumps({**DRAFT, "items": {"$ref": "other.json"}}), "refers to `other.json`"),
        (json.dumps({**DRAFT, "items": {"type": "text"}}), "wrong at `items/type`"),
        (json.dumps({**DRAFT, "properties": {}}), "`items` at its top level"),
    ],
)
def test_a_bad_schema_is_named(read, schema, said):
    assert said in read(GOOD, sheet_json=schema)[0].error.render()


def test_valid_params_pass_in_silence_and_keep_their_text(run):
    result = run(
        "validateParameters()\nprintln(params.depth + 1)", "--depth", "3", "--genomes", "s3://bucket/x"
    )
    assert (result.error, result.warnings, result.lines) == (None, [], ["31"])


def test_every_invalid_param_is_listed_with_the_faults_of_its_sheet(run):
    flags = ["--aligner", "hisat", "--depth", "deep", "--genomes", "a.fq", "--resume"]
    message = run("validateParameters()", *flags, in_csv=GOOD + "B,c.fq").error.diagnostic.message
    assert message.splitlines()[2:] == [
        "* --input (in.csv): the file does not fit its schema:",
        "    -> Entry 2 (line 3), column `fastq_1` (c.fq): it does not exist",
        "* --aligner (hisat): it must be one of bwa, star",
        "* --depth (deep): its type is string, not integer",
        "* --genomes (a.fq): it must be a folder, but is a file",
        "* --resume: it is an option of Nextflow, and takes one dash: `-resume`",
    ]
    missing = run("validateParameters()", config="params.input = null").error.diagnostic.message
    assert "* --input: it is required" in missing


def test_unknown_params_warn_unless_they_are_ignored(run):
    ignoring = "validation.ignoreParams = ['site', 'depth']\nparams.site.name = 'x'\nparams.trim.of = true"
    (warning,) = run("validateParameters()", "--alinger", "star", "--depth", "deep", config=ignoring).warnings
    assert sorted(warning.splitlines()[1:]) == [
        "* --alinger: star Did you mean `aligner`?",
        "* --trim.of: true",
    ]


def test_an_older_version_that_would_reject_text_for_a_number_is_mentioned(run):
    older = CONFIG.replace("2.7.2", "2.5.1")
    (warning,) = run("validateParameters()", "--depth", "3", nextflow_config=older).warnings
    assert "`--depth`" in warning


def test_the_summary_has_what_differs_from_the_defaults(run):
    body = "println(paramsSummaryMap(workflow).Input)\nprintln(paramsSummaryLog(workflow, beforeText: '> '))"
    lines = run(body, "--depth", "3", config="params.trim.on = true").lines
    assert lines[:7] == [
        "[input:in.csv, depth:3]",
        "> Input",
        "  input      : in.csv",
        "  depth      : 3",
        "",
        "Other parameters",
        "  trim.on    : true",
    ]
    assert "Core Nextflow options" in lines


def test_the_help_lists_params_or_describes_one(run):
    text = run("println(paramsHelp(command: 'go'))").stdout
    assert (
        "Input\n  --input   [string] Samples\n  --aligner [string] (accepted: bwa, star) [default: bwa]"
        in text
    )
    assert "  go\n" in text
    assert "--depth" not in text
    full = run("println(paramsHelp(fullHelp: true, showHidden: true))").stdout
    assert "--depth" in full
    assert "--trim.on" in full
    assert "    description: Samples\n" in run("println(paramsHelp('input'))").stdout


def test_help_can_replace_the_run(run):
    result = run("println('ran')", "--help", config="validation.help.enabled = true\nvalidation.helps = 1")
    assert (result.lines, result.run.exit_status) == ([], 0)
    assert any("--aligner" in message for _, message in result.transcript.logged)
    assert result.warnings == ["Unrecognized config option 'validation.helps'"]


def test_validate_checks_any_value_and_a_wrong_call_shows_the_right_one(run):
    result = run(
        "println(validate([[sample: 'A']], 'sheet.json', exitOnError: false))\nsamplesheetToList(null)"
    )
    assert result.lines == ["[/0/fastq_1: it is required, but has no value]"]
    assert "samplesheetToList(sheet: String|Path" in result.error.diagnostic.hint


@pytest.mark.parametrize("call", ["validateParameters()", "paramsHelp()", "paramsSummaryLog(workflow)"])
def test_a_misshapen_schema_is_blamed_by_every_function(tmp_path, call):
    script = f"include {{ {ALL} }} from 'plugin/nf-schema'\nworkflow {{ {call} }}"
    files = {"nextflow_schema.json": json.dumps({**DRAFT, "properties": ["input"]})}
    assert "is wrong at `properties`" in run_script(script, tmp_path, files=files).error.diagnostic.message
