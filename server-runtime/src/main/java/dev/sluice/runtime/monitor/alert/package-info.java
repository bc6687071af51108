/** Notices what someone should know, once, and tells the console and the pipeline's connector. */
@NullMarked
package dev.sluice.runtime.monitor.alert;

import org.jspecify.annotations.NullMarked;
