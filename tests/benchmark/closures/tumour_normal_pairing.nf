// 100,000 sequencing runs grouped by patient, merged by sample and paired tumour against normal
workflow {
    def defaults = [platform: 'illumina', single_end: false]
    channel.of(0..<100000)
        .map { i ->
            def patient = "P${i % 5000}".toString()
            def biopsy = i.intdiv(5000) % 4
            def meta = defaults + [patient: patient, sample: patient + '_' + biopsy, status: biopsy == 0 ? 'normal' : 'tumour', lane: i.intdiv(20000) + 1]
            tuple(meta, [reads: 1000 + i * 19 % 907, flags: i % 13 == 0 ? ['adapter', 'low_q30'] : i % 7 == 0 ? ['adapter'] : []])
        }
        .filter { meta, qc -> !meta.single_end && !('low_q30' in qc.flags) }
        .map { meta, qc -> tuple(meta.subMap(['patient', 'platform']), meta.findAll { key, _value -> key != 'platform' } + qc) }
        .groupTuple()
        .flatMap { key, runs ->
            def samples = runs.groupBy { run -> run.sample }.collect { id, lanes ->
                [id: id, status: lanes.first().status, lanes: lanes*.lane.sort(), reads: lanes.sum { run -> run.reads }, flags: lanes.collectMany { run -> run.flags }.unique()]
            }
            def (normals, tumours) = samples.split { sample -> sample.status == 'normal' }
            [normals, tumours].combinations().collect { normal, tumour ->
                key + [id: "${tumour.id}_vs_${normal.id}", lanes: tumour.lanes.intersect(normal.lanes), reads: tumour.reads + normal.reads, flags: (tumour.flags + normal.flags).unique()]
            }
        }
        .toList()
        .view { pairs ->
            def shared = pairs.countBy { pair -> pair.lanes.size() }.sort { entry -> entry.key }
            "pairs=${pairs.size()} reads=${pairs.sum { pair -> pair.reads }} flagged=${pairs.count { pair -> pair.flags }} shared_lanes=${shared}"
        }
}
