#!/bin/bash
set -euo pipefail

## VIASH START
par_input=data/coast.csv
par_station=coast
par_licence=CC0-1.0
par_output=try.csv
## VIASH END

{
    echo "# station: $par_station"
    echo "# licence: $par_licence"
    echo "# missing values: NA"
    cat < "$par_input"
} > "$par_output"
