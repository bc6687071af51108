/** Correcting records, one by hand or many by steps, with a preview before anything is sent. */
@NullMarked
package dev.sluice.desktop.feature.failures.repair;

import org.jspecify.annotations.NullMarked;
