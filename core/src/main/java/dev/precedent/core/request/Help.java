package dev.precedent.core.request;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes the operation of a request record. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Help {
    /** The text above the flags. Its first line is the summary in the list of commands. */
    String description();

    /** The text below the flags, with at least one example. */
    String footer();

    /** The description of the MCP tool. An operation without one is not offered as a tool. */
    String tool() default "";
}
