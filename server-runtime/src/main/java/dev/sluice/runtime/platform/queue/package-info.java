/** The ActiveMQ queue that carries notifications of new files, and the embedded broker. */
@NullMarked
package dev.sluice.runtime.platform.queue;

import org.jspecify.annotations.NullMarked;
