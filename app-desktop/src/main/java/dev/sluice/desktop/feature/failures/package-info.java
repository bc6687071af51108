/** The Failures screen: find failed records, understand them, repair them and send them again. */
@NullMarked
package dev.sluice.desktop.feature.failures;

import org.jspecify.annotations.NullMarked;
