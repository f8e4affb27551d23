# Bash reads this before a task's script, through BASH_ENV. It only watches: see failed_commands.py.
nxf_record=$NXF_WATCH_FILE nxf_line=0 nxf_last='' nxf_room=20
unset BASH_ENV NXF_WATCH_FILE
if [[ -n $NXF_WATCH_BASH_ENV ]]; then
    export BASH_ENV=$NXF_WATCH_BASH_ENV
    [[ ! -r $BASH_ENV ]] || source "$BASH_ENV"
fi

nxf_write() {
    local IFS=' '
    { printf '%s\n' "$*" >> "$nxf_record"; } 2> /dev/null || true
}

nxf_stopped() {
    [[ $- != *e* ]] || nxf_write stop "$@"
}

# Called before each command, with its line and the statuses of the one before.
nxf_before() {
    local IFS=' ' statuses
    statuses=${*:2}
    # Each part of the next pipe sees the same statuses again.
    if [[ $# -gt 2 && $statuses == *[1-9]* && $statuses != "$nxf_last" && $nxf_room -gt 0 ]]; then
        nxf_write pipe "$nxf_line" "$statuses"
        nxf_room=$((nxf_room - 1))
    fi
    nxf_line=$1 nxf_last=$statuses
}

trap 'nxf_stopped "$LINENO" "${PIPESTATUS[@]}"' ERR
if [[ -n $NXF_WATCH_PIPES ]]; then
    trap 'nxf_before 0 "${PIPESTATUS[@]}"' EXIT
    trap 'nxf_before "$LINENO" "${PIPESTATUS[@]}"' DEBUG
fi
unset NXF_WATCH_BASH_ENV NXF_WATCH_PIPES
