/** Reads the JSON that people write to configure Sluice, and says where it is wrong. */
@NullMarked
package dev.sluice.domain.model.spec;

import org.jspecify.annotations.NullMarked;
