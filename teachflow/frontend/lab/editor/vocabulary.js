// The words that get a colour. A test holds them to the engine's own lists.

/** @param {string} text */
const words = (text) => new Set(text.trim().split(/\s+/));

export const OPERATORS = words(`
  branch buffer collate collect collectFile combine concat count countFasta countFastq countJson countLines
  cross distinct dump empty filter first flatMap flatten from fromFilePairs fromList fromPath groupBy
  groupTuple ifEmpty interval join last map max mean merge min mix multiMap of randomSample reduce set
  splitCsv splitFasta splitFastq splitJson splitText subscribe sum take tap toDouble toFloat toInteger
  toList toLong toSortedList topic transpose unique until value view watchPath
`);

export const DIRECTIVES = words(`
  accelerator afterScript arch array beforeScript cache clusterOptions conda container containerOptions cpus
  debug disk errorStrategy executor ext fair hints label machineType maxErrors maxForks maxRetries
  maxSubmitAwait memory module penv pod publishDir queue resourceLabels resourceLimits scratch secret shell
  spack stageInMode stageOutMode storeDir tag time
`);

export const QUALIFIERS = words(`
  each env eval file path stdin stdout tuple val
`);

export const BUILT_INS = words(`
  Channel baseDir branchCriteria channel env error exit file files groupKey launchDir log moduleDir
  multiMapCriteria nextflow params print printf println projectDir record secrets sendMail sleep task tuple
  workDir workflow
`);

export const KEYWORDS = words(`
  as assert catch def else finally if in instanceof new return throw try
`);

export const SECTIONS = words(`
  emit exec input main onComplete onError output publish script shell stage stub take topic when
`);
