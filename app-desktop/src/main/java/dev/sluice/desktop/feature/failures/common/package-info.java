/** The texts and small controls that the parts of the Failures screen share. */
@NullMarked
package dev.sluice.desktop.feature.failures.common;

import org.jspecify.annotations.NullMarked;
