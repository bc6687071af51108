/** Running a run again, and replacing it with a corrected file. */
@NullMarked
package dev.sluice.desktop.feature.files.repeat;

import org.jspecify.annotations.NullMarked;
