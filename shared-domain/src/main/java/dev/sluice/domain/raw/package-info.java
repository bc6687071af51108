/** What the names and the metadata files in the raw bucket mean. */
@NullMarked
package dev.sluice.domain.raw;

import org.jspecify.annotations.NullMarked;
