/** The settings of connectors, which say where a system is, and of targets, which say what to do there. */
@NullMarked
package dev.sluice.domain.target;

import org.jspecify.annotations.NullMarked;
