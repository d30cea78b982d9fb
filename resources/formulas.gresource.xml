<?xml version="1.0" encoding="UTF-8"?>
<!-- The formulas over counters. -->
<gresources>
  <gresource prefix="/org/slackline/Slackline">
    <file>formulas/derived.formulas</file>
    <file>formulas/names.formulas</file>
  </gresource>
</gresources>
