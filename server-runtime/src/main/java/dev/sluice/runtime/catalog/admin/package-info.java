/** The admin API's routes for organisations, projects, pipelines, connectors and bundles. */
@NullMarked
package dev.sluice.runtime.catalog.admin;

import org.jspecify.annotations.NullMarked;
