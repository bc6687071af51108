/** Reads Excel workbooks. */
@NullMarked
package dev.sluice.domain.format.spreadsheet;

import org.jspecify.annotations.NullMarked;
