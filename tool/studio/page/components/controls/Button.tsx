import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes } from "preact";

type Attributes = ButtonHTMLAttributes<HTMLButtonElement>;

export function Button({
  icon: Icon,
  isPrimary,
  children,
  ...rest
}: Attributes & { icon?: LucideIcon; isPrimary?: boolean }) {
  return (
    <button type="button" class={isPrimary ? "button primary" : "button"} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: Attributes & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  );
}
