<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/slackline/Slackline">
    <file>opaque.css</file>
    <file>style.css</file>
    <file alias="gtk/help-overlay.ui">ui/help-overlay.ui</file>
    <file>ui/adjust-popover.ui</file>
    <file>ui/export-dialog.ui</file>
    <file>ui/figure-form.ui</file>
    <file>ui/finding-bar.ui</file>
    <file>ui/finding-row.ui</file>
    <file>ui/import-dialog.ui</file>
    <file>ui/job-bar.ui</file>
    <file>ui/manual-window.ui</file>
    <file>ui/mark-dialog.ui</file>
    <file>ui/marks-popover.ui</file>
    <file>ui/page-book.ui</file>
    <file>ui/page-window.ui</file>
    <file>ui/part-dialog.ui</file>
    <file>ui/problems-button.ui</file>
    <file>ui/query-panel.ui</file>
    <file>ui/recipe-list.ui</file>
    <file>ui/region-button.ui</file>
    <file>ui/region-row.ui</file>
    <file>ui/result-frame.ui</file>
    <file>ui/rule-editor.ui</file>
    <file>ui/summary-page.ui</file>
    <file>ui/view-pane.ui</file>
    <file>ui/welcome.ui</file>
    <file>ui/window.ui</file>
    <file>ui/workspace.ui</file>
    <file alias="icons/scalable/actions/org.slackline.Slackline.svg">icons/org.slackline.Slackline.svg</file>
    <file alias="icons/scalable/actions/sl-apart-symbolic.svg">icons/sl-apart-symbolic.svg</file>
    <file alias="icons/scalable/actions/sl-beside-symbolic.svg">icons/sl-beside-symbolic.svg</file>
    <file alias="icons/scalable/actions/sl-figure-symbolic.svg">icons/sl-figure-symbolic.svg</file>
  </gresource>
</gresources>
