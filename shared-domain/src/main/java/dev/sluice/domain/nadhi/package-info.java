/** Converts a node map of Data Nadhi into nodes that route events alike, and lists where they cannot. */
@NullMarked
package dev.sluice.domain.nadhi;

import org.jspecify.annotations.NullMarked;
