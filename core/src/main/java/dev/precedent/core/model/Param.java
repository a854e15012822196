package dev.precedent.core.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a component of a request record as a parameter. Its flag, help, completion and MCP schema come from this.
 *
 * <p>The component may be a boolean, a number, a String, a Path, a {@link TimeSpan}, a {@link Labelled} enum, a type
 * with a static {@code parse(String)}, or a List of one of these. A list takes every value given, and any other type
 * the last. An absent parameter with no default is false, empty or null.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Param {
    /** A record of parameters that several requests share. Its components count as the request's own. */
    interface Group {}

    /** The line in the help, which omits a parameter that has none. */
    String help() default "";

    /** In snake case. By default the component's name. */
    String name() default "";

    /** Further flags, with their dashes. */
    String[] aliases() default {};

    /** The placeholder for the value in the help. */
    String label() default "N";

    String defaultValue() default "";

    /** The smallest whole number allowed. */
    int min() default 0;

    /** Whether the command line takes it without a flag. A request has at most one such parameter. */
    boolean positional() default false;

    boolean required() default false;

    /** Whether the MCP schema shows it. A tool accepts the unlisted parameters too. */
    boolean listed() default true;

    /** Its description in the MCP schema. Empty where the name is enough, since agents pay for every character. */
    String hint() default "";
}
