/** What only a running runtime can check for {@code sluice doctor}: its buckets, their notifications and the workers. */
@NullMarked
package dev.sluice.runtime.ops.doctor;

import org.jspecify.annotations.NullMarked;
