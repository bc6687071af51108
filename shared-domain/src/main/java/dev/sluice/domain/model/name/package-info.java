/** The codes and ids that name organisations, projects and pipelines. */
@NullMarked
package dev.sluice.domain.model.name;

import org.jspecify.annotations.NullMarked;
