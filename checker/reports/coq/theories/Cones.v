From Coq Require Import Bool Lia List Lra QArith Qreals Reals.
From Checker Require Import Problems.
Import ListNotations. Open Scope bool_scope. Open Scope R_scope.

(** * Proofs *)
(** ** Certificates for hypotheses that hold the points above some height

    A point has a list of heights, which a hypothesis mixes with factors that are not negative.
    A cone of factors is given by its walls: lists whose mix is not negative. *)

(* Multiples of walls, which are counted from the latest. *)
Inductive reason := Plain | Wall (k : N) (times : Q) (rest : reason).

Inductive certificate :=
| Done
  (* Positive example p is nowhere above negative example q, so one of them is wrong. *)
| Pair (p q : N) (weight : Q) (why : reason) (rest : certificate)
  (* Either example p is no higher than example q, or q is no higher than p. *)
| Cut (p q : N) (first second : certificate).

Fixpoint mix (factors : nat -> R) (heights : list Q) : R :=
  match heights with
  | [] => 0
  | x :: rest => factors O * Q2R x + mix (fun k => factors (S k)) rest
  end.

Fixpoint below (u v : list Q) : bool :=
  match u, v with
  | [], [] => true
  | x :: u, y :: v => if Qle_bool x y then below u v else false
  | _, _ => false
  end.

Fixpoint add_multiple (times : Q) (u v : list Q) : list Q :=
  match u with [] => v | x :: u => (times * x + hd 0 v)%Q :: add_multiple times u (tl v) end.

Fixpoint follows (walls : list (list Q)) (why : reason) (u v : list Q) : bool :=
  match why with
  | Plain => below u v
  | Wall k times rest =>
      Qle_bool 0 times && follows walls rest (add_multiple times (nth (N.to_nat k) walls []) u) v
  end.

(* An example whose point is the gadget's coordinates and their heights. *)
Definition ranked : Type := list Q * list Q * bool * Q.

Definition heights_of (E : list ranked) (p : N) : list Q :=
  match nth_error E (N.to_nat p) with Some (_, u, _, _) => u | None => [] end.

Fixpoint spend (i : nat) (amount : Q) (E : list ranked) : list ranked :=
  match E, i with
  | [], _ => []
  | (x, weight) :: E, O => (x, Qred (weight - amount)) :: E
  | e :: E, S i => e :: spend i amount E
  end.

Fixpoint verify (proof : certificate) walls (E : list ranked) (bound : Q) : bool :=
  match proof with
  | Done => Qle_bool (total E) bound
  | Pair p q weight why rest =>
      let p := N.to_nat p in let q := N.to_nat q in let E' := spend p weight E in
      match nth_error E p, nth_error E' q with
      | Some (_, u, true, _), Some (_, v, false, _) =>
          follows walls why u v && Qle_bool 0 weight
          && verify rest walls (spend q weight E') (Qred (bound - weight))
      | _, _ => false
      end
  | Cut p q first second =>
      let u := heights_of E p in let v := heights_of E q in
      verify first (add_multiple (-1) u v :: walls) E bound
      && verify second (add_multiple (-1) v u :: walls) E bound
  end.

Lemma mix_below u : forall v factors,
  (forall k, 0 <= factors k) -> below u v = true -> mix factors u <= mix factors v.
Proof.
  induction u as [|x u IH]; intros [|y v] factors F B; simpl in *; try easy; [lra|].
  destruct (Qle_bool x y) eqn:L; [apply Qle_bool_R in L | easy].
  apply Rplus_le_compat; auto using Rmult_le_compat_l.
Qed.

Lemma mix_add_multiple times u : forall v factors,
  mix factors (add_multiple times u v) = Q2R times * mix factors u + mix factors v.
Proof. induction u; intros [|y v] factors; simpl; rewrite ?IHu; simpl; to_reals; lra. Qed.

Definition in_cone factors walls :=
  (forall k, 0 <= factors k) /\ forall k, 0 <= mix factors (nth k walls []).

Lemma follows_sound factors walls why : in_cone factors walls ->
  forall u v, follows walls why u v = true -> mix factors u <= mix factors v.
Proof.
  intros [F W]. induction why as [|k times rest IH]; intros u v; [now apply mix_below|].
  cbn [follows]. intros [T%Qle_bool_R B%IH]%andb_true_iff. rewrite mix_add_multiple in B.
  specialize (W (N.to_nat k)). to_reals. nra.
Qed.

Lemma cut_cone factors walls u v : in_cone factors walls ->
  mix factors u <= mix factors v -> in_cone factors (add_multiple (-1) u v :: walls).
Proof.
  intros [F W] order. split; [easy|]. intros [|k]; [|apply W].
  cbn [nth]. rewrite mix_add_multiple. unfold Q2R. simpl. lra.
Qed.

Definition upwards (h : list Q -> bool) factors (E : list ranked) := forall p u label q v label',
  In (p, u, label) (map fst E) -> In (q, v, label') (map fst E) ->
  mix factors u <= mix factors v -> h p = true -> h q = true.

Lemma spend_points i amount : forall E, map fst (spend i amount E) = map fst E.
Proof. induction i; intros [|[x weight] E]; simpl; now rewrite ?IHi. Qed.

Lemma spend_agreement h amount i :
  forall E x label weight, nth_error E i = Some (x, label, weight) ->
  agreement h E = agreement h (spend i amount E) + if eqb (h x) label then Q2R amount else 0.
Proof.
  unfold agreement. induction i; intros [|[[y l] w] E] x label weight found; try easy.
  - injection found as -> -> ->. cbn [spend sum]. destruct (eqb _ _); to_reals; lra.
  - cbn [spend sum]. rewrite (IHi _ _ _ _ found). lra.
Qed.

Theorem verify_sound h factors proof : forall walls E bound,
  in_cone factors walls -> upwards h factors E ->
  verify proof walls E bound = true -> agreement (fun x => h (fst x)) E <= Q2R bound.
Proof.
  induction proof as [|p q weight why rest IH|p q first IH1 second IH2];
    intros walls E bound cone monotone; cbn [verify].
  - intros B%Qle_bool_R. eapply Rle_trans; [apply agreement_total | exact B].
  - destruct (nth_error E _) as [[[[x u] []] ?]|] eqn:P; try easy.
    destruct (nth_error (spend _ _ _) _) as [[[[y v] []] ?]|] eqn:N; try easy.
    rewrite !andb_true_iff. intros [[B W%Qle_bool_R] V].
    apply IH in V; [|easy|unfold upwards; now rewrite !spend_points].
    rewrite (spend_agreement _ weight _ _ _ _ _ P), (spend_agreement _ weight _ _ _ _ _ N).
    apply nth_error_In, (in_map fst) in P, N. rewrite spend_points in N.
    specialize (monotone _ _ _ _ _ _ P N (follows_sound _ _ _ cone _ _ B)). to_reals. cbn [fst].
    destruct (h x); [rewrite monotone by easy | destruct (h y)]; simpl; lra.
  - intros [V1 V2]%andb_true_iff.
    destruct (Rle_or_lt (mix factors (heights_of E p)) (mix factors (heights_of E q))).
    + apply IH1 in V1; auto using cut_cone.
    + apply IH2 in V2; auto using cut_cone, Rlt_le.
Qed.
