/** The receipts of file runs, and what can be done with a run. */
@NullMarked
package dev.sluice.desktop.feature.files.receipt;

import org.jspecify.annotations.NullMarked;
