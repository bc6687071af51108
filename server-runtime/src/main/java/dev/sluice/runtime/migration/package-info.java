/** One-time steps that convert what earlier releases stored, so that features know only today's formats. */
@NullMarked
package dev.sluice.runtime.migration;

import org.jspecify.annotations.NullMarked;
