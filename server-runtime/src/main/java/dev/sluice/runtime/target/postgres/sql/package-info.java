/** PostgreSQL's connections, catalogue, text formats and errors, and changes to rows that spare the rows of other tables. */
@NullMarked
package dev.sluice.runtime.target.postgres.sql;

import org.jspecify.annotations.NullMarked;
