/** Which failures are meant: the filter in force, and what an action is about to touch. */
@NullMarked
package dev.sluice.desktop.feature.failures.query;

import org.jspecify.annotations.NullMarked;
