'use client';

import { unstable_rethrow } from 'next/navigation';
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  type SubmitEvent,
  use,
  useState,
  useTransition,
} from 'react';
import { Toast } from './toast.tsx';

type Fault = 'offline' | 'refused';
type Action = (form: FormData) => void | Promise<void>;

const ShowFault = createContext<(fault: Fault | null) => void>(() => {});

/** Tells the visitor when one of the forms inside it did not go through. */
export function FormFaults({
  texts,
  children,
}: {
  texts: Record<Fault, string>;
  children: ReactNode;
}): ReactNode {
  const [fault, setFault] = useState<Fault | null>(null);
  return (
    <ShowFault value={setFault}>
      {children}
      {fault && (
        <Toast isAlert>
          <p>{texts[fault]}</p>
        </Toast>
      )}
    </ShowFault>
  );
}

type Props = Omit<ComponentProps<'form'>, 'action' | 'onSubmit'> & {
  action: Action;
  /** What a browser with JavaScript calls instead. */
  send?: Action;
};

/**
 * A form for a server action, sent once however often it is pressed. Left to React, a request that fails
 * would put the error page in place of this one, and lose what was typed.
 */
export function ActionForm({ action, send = action, ...form }: Props): ReactNode {
  const showFault = use(ShowFault);
  const [isSending, startSending] = useTransition();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (isSending) return;

    const fields = new FormData(event.currentTarget, event.nativeEvent.submitter);
    showFault(null);
    startSending(async () => {
      try {
        await send(fields);
      } catch (error) {
        // A redirect arrives as an error too. `fetch` fails with a TypeError when it gets no reply.
        unstable_rethrow(error);
        showFault(error instanceof TypeError ? 'offline' : 'refused');
      }
    });
  }

  return <form action={action} onSubmit={submit} {...form} />;
}
