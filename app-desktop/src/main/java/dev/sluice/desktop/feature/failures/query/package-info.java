/** Which failures are meant: the current filter, the scope of an action, and counting that scope. */
@NullMarked
package dev.sluice.desktop.feature.failures.query;

import org.jspecify.annotations.NullMarked;
