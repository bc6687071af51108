/** Archiving, restoring and exporting failures, and rebuilding their index. */
@NullMarked
package dev.sluice.desktop.feature.failures.maintenance;

import org.jspecify.annotations.NullMarked;
