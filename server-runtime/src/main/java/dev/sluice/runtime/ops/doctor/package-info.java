/** What {@code sluice doctor} and {@code sluice status} report about the machine, the services and the workers. */
@NullMarked
package dev.sluice.runtime.ops.doctor;

import org.jspecify.annotations.NullMarked;
