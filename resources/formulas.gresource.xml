<?xml version="1.0" encoding="UTF-8"?>
<!-- The formulas over counters, and the models of the CPI stack. -->
<gresources>
  <gresource prefix="/org/slackline/Slackline">
    <file>formulas/derived.formulas</file>
    <file>formulas/names.formulas</file>
    <file>models/amd-zen4.model</file>
    <file>models/arm-neoverse-n2.model</file>
    <file>models/arm-neoverse-v1.model</file>
    <file>models/arm-neoverse-v2.model</file>
    <file>models/intel-icelake.model</file>
    <file>models/intel-skylake.model</file>
    <file>models/papi.model</file>
  </gresource>
</gresources>
