// Package browser holds the tests that use the workbench as a member would, in headless Chromium.
//
// They are skipped where there is no browser, unless RULESRUN_BROWSER names one that must be used.
// With RULESRUN_SHOTS set to a folder, they leave pictures of each screen there.
package browser
