/** Says when something recurs: at an interval, or by a cron line in a time zone. */
@NullMarked
package dev.sluice.domain.schedule;

import org.jspecify.annotations.NullMarked;
