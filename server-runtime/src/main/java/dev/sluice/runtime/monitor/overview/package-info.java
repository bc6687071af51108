/** Gathers what the other features know into the Overview's figures, the metrics, and a message's whereabouts. */
@NullMarked
package dev.sluice.runtime.monitor.overview;

import org.jspecify.annotations.NullMarked;
