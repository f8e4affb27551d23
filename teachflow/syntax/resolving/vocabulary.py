"""The names that Nextflow itself defines, by where they may be used."""

from teachflow.support.named_tuples import NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Vocabulary(NamedTuple):
    constants: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()


NOTHING = Vocabulary()
SCRIPT = Vocabulary(
    _words("channel log nextflow workflow baseDir launchDir moduleDir projectDir secrets workDir"),
    _words(
        "branchCriteria env error exit file files groupKey multiMapCriteria print printf println record "
        "sendMail sleep tuple"
    ),
)
CONFIG = Vocabulary(_words("baseDir launchDir params projectDir secrets"), _words("env"))
ENTRY_WORKFLOW = Vocabulary(_words("args params"))
PROCESS = Vocabulary(_words("task"), _words("template"))
DIRECTIVES = Vocabulary(
    functions=_words(
        "accelerator afterScript arch array beforeScript cache clusterOptions conda container "
        "containerOptions cpus debug disk errorStrategy executor ext fair hints label machineType maxErrors "
        "maxForks maxRetries maxSubmitAwait memory module penv pod publishDir queue resourceLabels "
        "resourceLimits scratch secret shell spack stageInMode stageOutMode storeDir tag time"
    )
)
INPUTS = Vocabulary(_words("stdin"), _words("val file path env stdin tuple each"))
OUTPUTS = Vocabulary(_words("stdout"), _words("val file path env stdout eval tuple"))
STAGE = Vocabulary(functions=_words("env stageAs stdin"))
TYPED_OUTPUTS = Vocabulary(functions=_words("env eval file files stdout"))
OUTPUT_BLOCK = Vocabulary(
    functions=_words("contentType enabled ignoreErrors index label mode overwrite path storageClass tags")
)
OUTPUT_INDEX = Vocabulary(functions=_words("header path sep"))

# The operators that an untyped workflow may name without a receiver, as in `reads | collect`.
OPERATORS = _words(
    "branch buffer collate collect collectFile combine concat count cross distinct filter first flatMap "
    "flatten groupTuple ifEmpty join last map max merge min mix multiMap randomSample reduce set splitCsv "
    "splitFasta splitFastq splitText subscribe sum take toList toSortedList transpose unique until view"
)
FEATURE_FLAGS = _words(
    "nextflow.enable.configProcessNamesValidation nextflow.enable.dsl nextflow.enable.moduleBinaries "
    "nextflow.enable.strict nextflow.enable.types nextflow.preview.recursion"
)
RESERVED_DEFINITIONS = _words("main run runScript")
DIRECTORIES = _words("baseDir launchDir projectDir workDir")
PACKAGE_ROOTS = _words("java javax jdk groovy nextflow org com")

# Nextflow's own types, then the commoner classes of the packages that Groovy imports by default.
TYPES = _words(
    "Bag Boolean Channel Duration Float Integer List Map MemoryUnit Path Record Set String Tuple Value "
    "VersionNumber boolean byte char double float int long short ArrayDeque ArrayList Arrays Base64 "
    "BigDecimal BigInteger BitSet BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter "
    "Byte ByteArrayInputStream ByteArrayOutputStream Calendar CharSequence Character Class Closure "
    "Collection Collections Comparable Comparator ConfigObject ConfigSlurper Date Deque Double Enum Eval "
    "Expando File FileInputStream FileOutputStream FileReader FileWriter GString GregorianCalendar "
    "GroovyCollections GroovyShell HashMap HashSet HttpURLConnection InetAddress InputStream "
    "InputStreamReader IntRange Iterable Iterator LinkedHashMap LinkedHashSet LinkedList Locale Long Math "
    "Number Object Objects Optional OutputStream OutputStreamWriter PrintStream PrintWriter PriorityQueue "
    "Process ProcessBuilder Properties Queue Random RandomAccessFile Range Reader Runnable Runtime Scanner "
    "Serializable Short SortedMap SortedSet Stack StrictMath StringBuffer StringBuilder StringJoiner "
    "StringReader StringTokenizer StringWriter System Thread TimeZone TreeMap TreeSet Tuple2 Tuple3 URI URL "
    "URLDecoder URLEncoder UUID Vector Void Writer ArithmeticException ArrayIndexOutOfBoundsException "
    "AssertionError ClassCastException ConcurrentModificationException EOFException Error Exception "
    "FileNotFoundException GroovyRuntimeException IOException IllegalArgumentException "
    "IllegalStateException IndexOutOfBoundsException InterruptedException MalformedURLException "
    "MissingMethodException MissingPropertyException NoSuchElementException NullPointerException "
    "NumberFormatException OutOfMemoryError RuntimeException SecurityException StackOverflowError "
    "StringIndexOutOfBoundsException Throwable URISyntaxException UncheckedIOException UnknownHostException "
    "UnsupportedOperationException"
)
